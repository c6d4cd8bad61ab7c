package studio

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

// request is the page's state, as far as it makes the figure.
type request struct {
	Command string `json:"command"`
	// Data is DATA, an upload's name, demo:NAME or empty.
	Data string `json:"data"`
	// Runs, and the setting of a flag that may be repeated, have a value a line.
	Runs     string            `json:"runs"`
	Settings map[string]string `json:"settings"`
	// Changed names the setting that was just made. Any other is left out where it has no effect.
	Changed string `json:"changed"`
	Format  string `json:"format"`
	// Files gives the id of each upload by its name.
	Files map[string]string `json:"files"`
	// Points stand in for Data once that has been edited.
	Points *points `json:"points"`
	// Last asks for the last frame alone, to follow a drag.
	Last bool `json:"last"`
}

// task is what is wanted of a request, and the path that it is posted to.
type task string

const (
	previewTask  task = "figure"
	downloadTask task = "download"
	pointsTask   task = "points"
)

// job is a request with all that it may read.
type job struct {
	Task    task
	Request request
	// Given is the DATA of the command line.
	Given   string
	Uploads map[string][]byte
}

const askForLess = "; ask for less, or run the command in a terminal"

func newJob(t task, body []byte, given string, store *uploads) (*job, error) {
	j := &job{Task: t, Given: given, Uploads: map[string][]byte{}}
	r := &j.Request
	if err := json.Unmarshal(body, r); err != nil {
		return nil, fmt.Errorf("the request is not the page's: %w", err)
	}
	names := []string{r.Data}
	for _, flag := range offeredFlags() {
		if flag.Path == figure.InputPath {
			names = append(names, r.Settings[flag.Name])
		}
	}
	for _, name := range names {
		if id, uploaded := r.Files[name]; uploaded && filepath.IsLocal(name) {
			content, held := store.get(id)
			if !held {
				return nil, fmt.Errorf("%s has made room for newer files; open it again", name)
			}
			j.Uploads[name] = content
		}
	}
	return j, nil
}

func (j *job) do(ctx context.Context) (r result) {
	var err error
	switch j.Task {
	case previewTask:
		r.Content, err = json.Marshal(j.preview(ctx))
	case downloadTask:
		r.Name, r.Content, err = j.download(ctx)
	case pointsTask:
		r.Name = j.editedName()
		r.Content, err = j.Request.Points.csv()
	}
	if err != nil {
		return result{Refusal: err.Error()}
	}
	return r
}

// editedName is never that of the user's own file, so that the command cannot mistake one for the other.
func (j *job) editedName() string {
	name := filepath.Base(j.Request.Data)
	if j.Request.Data == "" || figure.IsDemo(j.Request.Data) {
		name = "points"
	}
	return strings.TrimSuffix(name, filepath.Ext(name)) + "-edited.csv"
}

func (j *job) open(name string) (io.ReadCloser, error) {
	if content, ok := j.Uploads[name]; ok {
		return io.NopCloser(bytes.NewReader(content)), nil
	}
	if name != "" && name == j.Given {
		return os.Open(name)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("the studio reads only the files that were opened in it")}
}

func lines(text string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
}

// spec returns the request as a figure, whose first output is a picture.
func (j *job) spec(ctx context.Context) (figure.Spec, error) {
	r := j.Request
	// No path leads anywhere from this folder, should any code pass Open by.
	spec := figure.Spec{Command: r.Command, Open: j.open, Dir: os.DevNull}
	commands := offeredCommands()
	at := slices.IndexFunc(commands, func(c figure.Command) bool { return c.Name == r.Command })
	if at < 0 || !slices.Contains(formats(), r.Format) {
		return spec, fmt.Errorf("the studio has no command %q with the format %q", r.Command, r.Format)
	}
	command, settings := commands[at], maps.Clone(r.Settings)
	for _, flag := range offeredFlags() {
		value, given := settings[flag.Name]
		delete(settings, flag.Name)
		if !given || !j.takes(flag) {
			continue
		}
		values := []string{value}
		if flag.Type == figure.Repeated {
			values = lines(value)
		} else if flag.Type != figure.Text || flag.Choices != nil {
			values[0] = strings.TrimSpace(value)
		}
		for _, value := range values {
			if s := (figure.Setting{Key: flag.Name, Value: value}); flag.Name == r.Changed {
				spec.Settings = append(spec.Settings, s)
			} else {
				spec.Defaults = append(spec.Defaults, s)
			}
		}
	}
	if len(settings) > 0 {
		return spec, fmt.Errorf("the studio has no setting %q", slices.Min(slices.Collect(maps.Keys(settings))))
	}
	for _, path := range outputs(r.Command, r.Format) {
		spec.Settings = append(spec.Settings, figure.Setting{Key: "output", Value: path})
	}
	if command.TakesRuns() {
		spec.Runs = lines(r.Runs)
	}
	switch {
	case !command.TakesData():
	case r.Points != nil:
		content, err := r.Points.csv()
		if err != nil {
			return spec, err
		}
		spec.Data = j.editedName()
		j.Uploads = maps.Collect(maps.All(j.Uploads))
		j.Uploads[spec.Data] = content
		spec.Settings = append(spec.Settings, r.Points.readingFlags(ctx, content)...)
	case command.Learns():
		spec.Data = r.Data
	default:
		spec.Data = cmp.Or(r.Data, "demo:noisy")
	}
	return spec, nil
}

// takes reports whether the flag is the user's to set. Edited points have been read already.
func (j *job) takes(flag figure.Flag) bool {
	return j.Request.Points == nil || flag.Group != figure.GroupReading
}
