package browsertest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/plaanim/plaanim/internal/testenv"
)

// preferences are those of the reader's system.
type preferences struct{ reducedMotion, dark bool }

// inBrowsers runs a test in each browser, one after the other.
func inBrowsers(t *testing.T, p preferences, test func(b tab)) {
	t.Run("chromium", func(t *testing.T) { test(chromium(t, p)) })
	t.Run("firefox", func(t *testing.T) { test(firefox(t, p)) })
}

// start runs a program until the test ends, and returns the first submatch of announcement in its output.
func start(t testing.TB, cmd *exec.Cmd, announcement string) string {
	t.Helper()
	output, input, err := os.Pipe()
	must(t, err)
	cmd.Stdout, cmd.Stderr = input, input
	must(t, cmd.Start())
	must(t, input.Close())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		_ = output.Close()
	})
	var said bytes.Buffer
	for lines := bufio.NewScanner(io.TeeReader(output, &said)); lines.Scan(); {
		if match := regexp.MustCompile(announcement).FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return match[1]
		}
	}
	t.Fatalf("%s ended with: %s", cmd.Path, &said)
	return ""
}

// scratch is a folder that a browser's last processes may still be writing to as it is removed.
func scratch(t testing.TB) string {
	dir, err := os.MkdirTemp("", "plaanim-browser")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func chromium(t testing.TB, p preferences) tab {
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + scratch(t),
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	if p.reducedMotion {
		args = append(args, "--force-prefers-reduced-motion")
	}
	if p.dark {
		args = append(args, "--blink-settings=preferredColorScheme=0")
	}
	request, err := json.Marshal(object{"capabilities": object{"alwaysMatch": object{
		"webSocketUrl": true, "goog:chromeOptions": object{"binary": testenv.Program(t, "chromium"), "args": args},
	}}})
	must(t, err)
	port := start(t, exec.Command(testenv.Program(t, "chromedriver"), "--port=0"), `successfully on port (\d+)`)
	response, err := http.Post("http://127.0.0.1:"+port+"/session", "application/json", bytes.NewReader(request))
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	var session struct {
		Value struct {
			Message      string
			Capabilities struct{ WebSocketURL string }
		}
	}
	if must(t, json.NewDecoder(response.Body).Decode(&session)); session.Value.Message != "" {
		t.Fatal(session.Value.Message)
	}
	return connect(t, session.Value.Capabilities.WebSocketURL).firstTab()
}

func firefox(t testing.TB, p preferences) tab {
	number := map[bool]int{true: 1}
	profile := scratch(t)
	// With no name resolved, it reaches nothing but the addresses that a test gives it.
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("ui.prefersReducedMotion", %d);
user_pref("ui.systemUsesDarkTheme", %d);
`, number[p.reducedMotion], number[p.dark]), 0o666))
	cmd := exec.Command(testenv.Program(t, "firefox-esr"), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	b := connect(t, start(t, cmd, `BiDi listening on (\S+)`)+"/session")
	b.call("session.new", object{"capabilities": object{}}, nil)
	return b.firstTab()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
