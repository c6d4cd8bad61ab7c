package studio

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The test binary is its own worker.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "work":
		if err := Work(context.Background(), os.Stdin, os.Stdout); err != nil {
			panic(err)
		}
	case "work in 8 MB":
		_ = work(context.Background(), os.Stdin, os.Stdout, 8<<20)
	case "crash":
		panic("as a fault in a learner would")
	default:
		m.Run()
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// client talks to a studio that ends with the test.
type client struct {
	*testing.T
	*Server
}

func serve(t *testing.T, data, worker string) client {
	self, err := os.Executable()
	must(t, err)
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	s, err := Listen(0, data, []string{self, worker})
	must(t, err)
	ended := make(chan error)
	go func() { ended <- s.Serve(t.Context()) }()
	t.Cleanup(func() { must(t, <-ended) })
	return client{t, s}
}

func (c client) send(method, address string, body io.Reader, headers ...string) (status int, content string) {
	c.Helper()
	r, err := http.NewRequestWithContext(c.Context(), method, address, body)
	must(c, err)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	response, err := http.DefaultClient.Do(r)
	must(c, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	must(c, err)
	return response.StatusCode, string(text)
}

func (c client) post(path, body string) (status int, content string) {
	c.Helper()
	return c.send(http.MethodPost, c.Address()+path, strings.NewReader(body))
}

const plain = `{"command":"pla","format":"gif"}`

func (c client) wantFigure(body string) {
	c.Helper()
	if status, content := c.post("figure", body); status != http.StatusOK || !strings.Contains(content, `"blocks"`) {
		c.Errorf("%s gives %d: %.200s", body, status, content)
	}
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	c := serve(t, "", "work")
	address := c.listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() || !strings.HasPrefix(c.Address(), "http://127.0.0.1:") || len(c.token) < 26 || c.token == serve(t, "", "work").token {
		t.Errorf("the address is %s", c.Address())
	}
	root, own := "http://"+address.String(), c.Address()
	for _, ask := range []struct {
		address string
		headers []string
		want    int
	}{
		{own, nil, 200},
		{strings.TrimSuffix(own, "/"), nil, 200},
		{own + "setup", []string{"Origin", root}, 200},
		{own, []string{"Host", fmt.Sprint("localhost:", address.Port)}, 200},
		{root + "/", nil, 404},
		{root + "/setup", nil, 404},
		{own[:len(own)-2] + "/", nil, 404},
		{own + "../setup", nil, 404},
		{own + "server.go", nil, 404},
		{own, []string{"Host", fmt.Sprint("example.test:", address.Port)}, 403},
		{own, []string{"Host", "127.0.0.1"}, 403},
		{own, []string{"Origin", "http://example.test"}, 403},
		{own, []string{"Origin", "http://127.0.0.1:1"}, 403},
		{own, []string{"Origin", "null"}, 403},
	} {
		status, content := c.send(http.MethodGet, ask.address, nil, ask.headers...)
		if status != ask.want || status != 200 && strings.Contains(content, c.token) {
			t.Errorf("%s %q gives %d, want %d: %.80s", ask.address, ask.headers, status, ask.want, content)
		}
	}
	if status, _ := c.send(http.MethodPost, own+"figure", strings.NewReader(plain), "Origin", "http://example.test"); status != 403 {
		t.Errorf("a POST from another site gives %d", status)
	}
}

const table = "x1,x2,y\n1,1,a\n2,3,b\n3,0,a\n"

func TestItReadsOnlyItsDataAndWritesNothing(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, os.WriteFile("mine.csv", []byte(table), 0o666))
	must(t, os.WriteFile("other.csv", []byte("hidden"+table), 0o666))
	c := serve(t, "mine.csv", "work")
	c.wantFigure(`{"command":"pla","format":"gif","data":"mine.csv"}`)

	for _, name := range []string{"other.csv", filepath.Join(dir, "other.csv"), "demo:../other.csv", "-"} {
		requests := []request{{Command: "pla", Data: name}, {Command: "gif", Data: name}, {Command: "compare", Runs: "pla --test " + name + "\npla"}}
		for _, flag := range allPathFlags() {
			requests = append(requests, request{Command: flag.Commands[0], Data: "mine.csv", Settings: map[string]string{flag.Name: name}, Changed: flag.Name})
		}
		for _, r := range requests {
			r.Format = "png"
			body, err := json.Marshal(r)
			must(t, err)
			if status, content := c.post("download", string(body)); status == http.StatusOK || strings.Contains(content, "hidden") {
				t.Errorf("%s gives %d: %.200q", body, status, content)
			}
		}
	}
	for _, format := range []string{"gif", "csv", "zip", "../x.gif"} {
		status, content := c.post("download", `{"command":"pla","data":"mine.csv","format":"`+format+`"}`)
		if (status == http.StatusOK) != (format != "../x.gif") {
			t.Errorf("%s gives %d: %.200q", format, status, content)
		}
		if z, err := zip.NewReader(strings.NewReader(content), int64(len(content))); format == "zip" && (err != nil || z.File[0].Name != "pla/001.png") {
			t.Errorf("the archive: %v", err)
		}
	}
	files, err := os.ReadDir(dir)
	must(t, err)
	if mine, _ := os.ReadFile("mine.csv"); len(files) != 2 || string(mine) != table {
		t.Errorf("the folder has %v", files)
	}
}

func TestBadRequestsAreRefusedAndEndNothing(t *testing.T) {
	c := serve(t, "", "work")
	_, id := c.post("upload", table)
	for _, ask := range []struct{ path, body, want string }{
		{"figure", "{", "not the page's"},
		{"figure", `{"settings":[]}`, "not the page's"},
		{"figure", strings.Repeat(" ", maxRequest) + plain, "limit of 1 MB"},
		{"upload", strings.Repeat("1", maxUpload+1), "limit of 32 MB"},
		{"figure", `{"command":"pla","format":"gif","data":"a.csv","files":{"a.csv":"0"}}`, "open it again"},
		{"figure", `{"command":"pla","format":"gif","settings":{"force":"true"}}`, `no setting \"force\"`},
		{"points", plain, "points have two features"},
		{"points", `{"points":{"features":["x"],"rows":[` + strings.Repeat("[0,0,0],", maxPoints) + `[0,0,0]]}}`, "limit of 2000"},
		{"points", `{"points":{"features":["x","y"],"classes":["a","b"],"rows":[[0,0,7]]}}`, "not an index"},
	} {
		if _, content := c.post(ask.path, ask.body); !strings.Contains(content, ask.want) {
			t.Errorf("%.80s gives %.200s, want %s", ask.body, content, ask.want)
		}
	}
	c.wantFigure(`{"command":"pla","format":"gif","data":"a.csv","files":{"a.csv":"` + id + `"}}`)

	c = serve(t, "", "crash")
	for range 5 {
		if status, content := c.post("figure", plain); status != http.StatusUnprocessableEntity || !strings.Contains(content, "failed on this figure") {
			t.Fatalf("a worker's panic gives %d: %s", status, content)
		}
	}
}

// More endless jobs are given up than there is room for, so each must have stopped.
func TestWorkEndsWithItsContext(t *testing.T) {
	c := serve(t, "", "work")
	endless := &job{Task: downloadTask, Request: request{Command: "logistic", Format: "gif", Settings: map[string]string{"rows": "100000", "steps": "1000000"}}}
	for range cap(c.workers.room) + 1 {
		ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, fmt.Errorf("too long"))
		if r := c.workers.run(ctx, endless); r.Refusal != "too long" {
			t.Errorf("the refusal is %q", r.Refusal)
		}
		cancel()
	}
	c.wantFigure(plain)
}

func TestWorkEndsAtItsMemoryLimit(t *testing.T) {
	_, content := serve(t, "", "work in 8 MB").post("figure", `{"command":"logistic","format":"gif","settings":{"rows":"1000000"}}`)
	if !strings.Contains(content, "the memory that this takes is over the studio's limit of 8 MB") {
		t.Errorf("the answer is %.200s", content)
	}
}

func TestOldUploadsMakeRoom(t *testing.T) {
	var u uploads
	first, second := u.add([]byte("first")), u.add([]byte("second"))
	for i := range maxUploads / (64 << 10) {
		if u.add(fmt.Append(nil, i)); i == 100 {
			u.get(second)
		}
	}
	_, hasFirst := u.get(first)
	if content, _ := u.get(second); hasFirst || !bytes.Equal(content, []byte("second")) {
		t.Errorf("the unused file is kept: %v; the used one is %q", hasFirst, content)
	}
}
