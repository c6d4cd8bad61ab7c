//go:build unix

package main

import (
	"bufio"
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestStudioPrintsItsAddressAndEndsOnCtrlC(t *testing.T) {
	dir := t.TempDir()
	cmd := command(t, dir, "plaanim", "studio", "demo:xor", "--no-open")
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	address, _ := bufio.NewReader(output).ReadString('\n')
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("it prints %q", address)
	}
	response, err := http.Post(strings.TrimSpace(address)+"download", "", strings.NewReader(`{"command":"pla","format":"png"}`))
	if err != nil || response.StatusCode != http.StatusOK || response.Body.Close() != nil {
		t.Errorf("a download gives %v, %v", response, err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil || len(listFiles(dir)) > 0 {
		t.Errorf("it ends with %v, and leaves %q", err, listFiles(dir))
	}
}
