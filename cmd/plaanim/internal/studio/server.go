// Package studio serves the page on which a figure is composed. It is for the
// person at the machine: it answers only on the loopback address, to requests
// that know its token, and a request can name no file but DATA and the uploads.
package studio

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/player"
)

// The limits that docs/studio.md states.
const (
	maxRequest   = 1 << 20 // bytes
	maxUpload    = 32 << 20
	maxUploads   = 256 << 20 // together; the least recently used make room
	maxPoints    = 2000
	maxPreview   = 32 << 20
	maxDownload  = 256 << 20
	maxMemory    = 2 << 30 // of one worker
	previewTime  = 20 * time.Second
	downloadTime = 2 * time.Minute
)

//go:embed page
var page embed.FS

// Server is a studio that is listening.
type Server struct {
	listener net.Listener
	token    string
	data     string
	uploads  uploads
	workers  *pool
}

// Listen opens a port of the loopback address, any if it is 0. The data is a
// file, demo:NAME or empty. The worker is a command line that calls [Work].
func Listen(port int, data string, worker []string) (*Server, error) {
	if err := checkData(data); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp4", "127.0.0.1:"+strconv.Itoa(port))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another --port, or leave it out", err)
	}
	return &Server{listener: listener, token: rand.Text(), data: data, workers: newPool(worker)}, nil
}

func checkData(data string) error {
	if data == "" {
		return nil
	}
	if _, err := figure.New(figure.Spec{Command: "data", Data: data}); err != nil || figure.IsDemo(data) {
		return err
	}
	switch info, err := os.Stat(data); {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w; check the name", data, errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file, and the studio reads its data anew for each figure", data)
	}
	return nil
}

// Address returns the page's address, which holds the token.
func (s *Server) Address() string {
	return "http://" + s.listener.Addr().String() + "/" + s.token + "/"
}

// Serve answers until ctx ends, and then stops all work.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler:           s.guard(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * downloadTime,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	defer s.workers.close()
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	s.workers.prepare()
	if err := server.Serve(s.listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// guard keeps out other sites, which a browser lets send requests here, also
// under a name of their own that resolves to the loopback address.
func (s *Server) guard(next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	suffix := strings.TrimSuffix(":"+port, ":80")
	next = http.StripPrefix("/"+s.token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		token, _, closed := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case r.Host != "127.0.0.1"+suffix && r.Host != "localhost"+suffix, origin != "" && origin != "http://"+r.Host:
			http.Error(w, "the studio answers only its own page", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(w, "open the whole address that plaanim studio printed", http.StatusNotFound)
		case !closed:
			http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) routes() http.Handler {
	files, _ := fs.Sub(page, "page") // It is embedded.
	mux := http.NewServeMux()
	// The types are stated, since Windows takes them from a registry that programs often spoil.
	serve := func(path, kind string, content func() string) {
		mux.HandleFunc("GET /"+path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind+"; charset=utf-8")
			_, _ = io.WriteString(w, content())
		})
	}
	file := func(name string) func() string {
		return func() string {
			content, _ := fs.ReadFile(files, name)
			return string(content)
		}
	}
	serve("{$}", "text/html", file("index.html"))
	serve("icon.svg", "image/svg+xml", file("icon.svg"))
	serve("studio.css", "text/css", file("studio.css"))
	serve("player.css", "text/css", player.Style)
	serve("player.js", "text/javascript", player.Script)
	for _, name := range []string{"controls.js", "editor.js", "studio.js"} {
		serve(name, "text/javascript", file(name))
	}
	serve("setup", "application/json", func() string {
		text, _ := json.Marshal(newSetup(s.data))
		return string(text)
	})
	mux.HandleFunc("POST /upload", s.upload)
	for _, t := range []task{previewTask, downloadTask, pointsTask} {
		mux.HandleFunc("POST /"+string(t), func(w http.ResponseWriter, r *http.Request) { s.work(w, r, t) })
	}
	return mux
}

func tooLarge(what string, limit int) string {
	return fmt.Sprintf("%s is over the studio's limit of %d MB", what, limit>>20)
}

var uploadTooLarge = tooLarge("the file", maxUpload) + "; start it with the file's name: plaanim studio FILE"

// readBody answers for itself where it returns false.
func readBody(w http.ResponseWriter, r *http.Request, limit int64, refusal string) ([]byte, bool) {
	if r.ContentLength <= limit {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		if err == nil {
			return body, true
		}
	}
	http.Error(w, refusal, http.StatusRequestEntityTooLarge)
	return nil, false
}

func (s *Server) upload(w http.ResponseWriter, r *http.Request) {
	if content, ok := readBody(w, r, maxUpload, uploadTooLarge); ok {
		_, _ = io.WriteString(w, s.uploads.add(content))
	}
}

func (s *Server) work(w http.ResponseWriter, r *http.Request, t task) {
	body, ok := readBody(w, r, maxRequest, tooLarge("the request", maxRequest))
	if !ok {
		return
	}
	j, err := newJob(t, body, s.data, &s.uploads)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	limit := downloadTime
	if t == previewTask {
		limit = previewTime
	}
	ctx, cancel := context.WithTimeoutCause(r.Context(), limit,
		fmt.Errorf("this takes longer than the studio's limit of %.0f s%s", limit.Seconds(), askForLess))
	defer cancel()
	result := s.workers.run(ctx, j)
	if result.Refusal != "" {
		http.Error(w, result.Refusal, http.StatusUnprocessableEntity)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Plaanim-Name", url.PathEscape(result.Name))
	_, _ = w.Write(result.Content)
}
