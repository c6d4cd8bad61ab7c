package browsertest

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// patience is how long a browser on a busy machine may take over anything.
const patience = time.Minute

// object is the parameters of a command (https://w3c.github.io/webdriver-bidi/).
type object map[string]any

// tab drives a page or a frame. It fails its test at the first error.
type tab struct {
	testing.TB
	*session
	context string
}

type session struct {
	socket *websocket.Conn
	sent   int
	// thrown holds the errors that no script caught.
	thrown []string
}

func connect(t testing.TB, address string) tab {
	socket, _, err := websocket.Dial(t.Context(), address, nil)
	must(t, err)
	socket.SetReadLimit(-1)
	b := tab{TB: t, session: &session{socket: socket}}
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		err := wsjson.Write(ctx, socket, object{"id": 0, "method": "browser.close", "params": object{}})
		for err == nil { // until the browser has gone
			_, _, err = socket.Read(ctx)
		}
		if len(b.thrown) > 0 {
			t.Errorf("scripts threw %q", b.thrown)
		}
	})
	return b
}

func (b tab) firstTab() tab {
	var made struct{ Context string }
	b.call("browsingContext.create", object{"type": "tab"}, &made)
	b.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	b.context = made.Context
	return b
}

func (b tab) call(method string, params object, result any) {
	b.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	b.sent++
	must(b, wsjson.Write(ctx, b.socket, object{"id": b.sent, "method": method, "params": params}))
	for {
		var reply struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Type, Level, Text string }
		}
		must(b, wsjson.Read(ctx, b.socket, &reply))
		switch {
		case reply.Params.Type == "javascript" && reply.Params.Level == "error":
			b.thrown = append(b.thrown, reply.Params.Text)
		case reply.ID != b.sent:
		case reply.Error != "":
			b.Fatalf("%s: %s: %s", method, reply.Error, reply.Message)
		case result == nil:
			return
		default:
			must(b, json.Unmarshal(reply.Result, result))
			return
		}
	}
}

// run is a subtest in the same tab, which starts at a laptop's size.
func (b tab) run(name string, test func(b tab)) {
	b.TB.(*testing.T).Run(name, func(t *testing.T) {
		b := tab{t, b.session, b.context}
		b.visit("about:blank")
		b.resize(1280, 720, 1)
		test(b)
	})
}

func (b tab) visit(address string) {
	b.Helper()
	b.call("browsingContext.navigate", object{"context": b.context, "url": address, "wait": "complete"}, nil)
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

// saved returns the address of a new file.
func saved(t testing.TB, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, content, 0o666))
	return fileURL(path)
}

// frame returns the page's first iframe.
func (b tab) frame() tab {
	b.Helper()
	var tree struct {
		Contexts []struct{ Children []struct{ Context string } }
	}
	b.call("browsingContext.getTree", object{"root": b.context}, &tree)
	b.context = tree.Contexts[0].Children[0].Context
	return b
}

func (b tab) resize(width, height int, density float64) {
	b.Helper()
	b.call("browsingContext.setViewport", object{"context": b.context, "viewport": object{"width": width, "height": height}, "devicePixelRatio": density}, nil)
}

// eval returns the value of an expression as a string. In it, $ and $$ find one element and all.
func (b tab) eval(expression string) string {
	b.Helper()
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	b.call("script.evaluate", object{
		"expression": "(async ($, $$) => String(await (" + expression + ")))(s => document.querySelector(s), s => [...document.querySelectorAll(s)])",
		"target":     object{"context": b.context}, "awaitPromise": true,
	}, &reply)
	if reply.ExceptionDetails != nil {
		b.Fatalf("%s: %s", expression, reply.ExceptionDetails.Text)
	}
	return reply.Result.Value
}

// want waits until an expression has a value.
func (b tab) want(expression, want string) {
	b.Helper()
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		got := b.eval(expression)
		if got == want {
			return
		}
		if time.Since(began) > patience/4 {
			b.Fatalf("%s is %q, want %q", expression, got, want)
		}
	}
}

func (b tab) until(condition string) {
	b.Helper()
	b.want("Boolean("+condition+")", "true")
}

func (b tab) screenshot() image.Image {
	b.Helper()
	var shot struct{ Data []byte }
	b.call("browsingContext.captureScreenshot", object{"context": b.context}, &shot)
	picture, err := png.Decode(bytes.NewReader(shot.Data))
	must(b, err)
	return picture
}
