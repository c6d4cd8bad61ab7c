package studio

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
)

// seriesFormat is a PNG file a frame, in one archive.
const seriesFormat = "zip"

func formats() []string {
	return []string{"gif", "html", "mp4", "png", "svg", "pdf", seriesFormat, "csv", "json", "md", "tex"}
}

// outputs returns the files of a format. A table comes after the picture that the page shows.
func outputs(command, format string) []string {
	switch {
	case format == seriesFormat:
		return []string{command + "/%03d.png"}
	case figure.Format("." + format).Picture():
		return []string{command + "." + format}
	}
	return []string{command + ".gif", command + "." + format}
}

func (j *job) download(ctx context.Context) (name string, content []byte, err error) {
	spec, err := j.spec(ctx)
	if err != nil {
		return "", nil, err
	}
	f, err := figure.New(spec)
	if err != nil {
		return "", nil, err
	}
	made, err := f.Run(ctx, figure.Env{InMemory: true})
	if err != nil {
		return "", nil, err
	}
	name = j.Request.Command + "." + j.Request.Format
	if content = made.Contents[name]; !slices.Contains(made.Files, name) {
		content, err = archive(made)
	}
	if len(content) > maxDownload {
		return "", nil, errors.New(tooLarge(name, maxDownload) + askForLess)
	}
	return name, content, err
}

func archive(made *figure.Result) ([]byte, error) {
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	for _, name := range made.Files {
		file, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: time.Now()})
		if err == nil {
			_, err = file.Write(made.Contents[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return content.Bytes(), err
}
