package typeset

import (
	"errors"
	"fmt"
	"os"

	textfont "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/font/sfnt"
)

// fontFile is one font of a file on disk, read no further than is needed.
type fontFile struct {
	textfont.Description
	path     string
	index    int
	variable bool

	characters textfont.Cmap
	faces      map[bool]face // by boldness, which only a variable font can change
	damaged    bool
}

// describe lists the fonts with outlines in a file.
func describe(path string) (entries []*fontFile, err error) {
	err = withLoaders(path, func(loaders []*opentype.Loader) error {
		for i, loader := range loaders {
			has := func(table string) bool { return loader.HasTable(opentype.MustNewTag(table)) }
			if has("glyf") || has("CFF ") || has("CFF2") {
				description, _ := textfont.Describe(loader, nil)
				entries = append(entries, &fontFile{Description: description, path: path, index: i, variable: has("fvar"), faces: map[bool]face{}})
			}
		}
		if len(entries) == 0 {
			return errors.New("it has no outlines")
		}
		return nil
	})
	return entries, err
}

func withLoaders(path string, use func([]*opentype.Loader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return err
	}
	return use(loaders)
}

func (e *fontFile) withLoader(use func(*opentype.Loader) error) error {
	return withLoaders(e.path, func(loaders []*opentype.Loader) error {
		if e.index >= len(loaders) {
			return fmt.Errorf("%s changed while it was read", e.path)
		}
		return use(loaders[e.index])
	})
}

// checkTables notices a file that was cut short, whose text would otherwise
// come out in another font without a word.
func checkTables(loader *opentype.Loader) error {
	for _, tag := range loader.Tables() {
		if _, err := loader.RawTable(tag); err != nil {
			return err
		}
	}
	return nil
}

// faceFor returns the font if it lists r, and nil otherwise.
func (e *fontFile) faceFor(r rune, bold bool) face {
	if e.characters == nil && !e.damaged {
		e.damaged = e.withLoader(e.readCharacters) != nil
	}
	if e.damaged {
		return nil
	}
	if _, listed := e.characters.Lookup(r); !listed {
		return nil
	}
	bold = bold && e.variable
	if e.faces[bold] == nil {
		e.faces[bold] = e.open(bold)
		e.damaged = e.faces[bold] == nil
	}
	return e.faces[bold]
}

func (e *fontFile) readCharacters(loader *opentype.Loader) error {
	raw, err := loader.RawTable(opentype.MustNewTag("cmap"))
	if err != nil {
		return err
	}
	table, _, err := tables.ParseCmap(raw)
	if err != nil {
		return err
	}
	e.characters, _, err = textfont.ProcessCmap(table, tables.FPNone)
	return err
}

func (e *fontFile) open(bold bool) face {
	if !e.variable {
		if lazy, err := e.openLazy(); err == nil {
			return lazy
		}
	}
	var whole face
	_ = e.withLoader(func(loader *opentype.Loader) error { // a failure leaves whole nil
		parsed, err := textfont.NewFont(loader)
		if err != nil {
			return err
		}
		f := textfont.NewFace(parsed)
		f.SetVariations([]textfont.Variation{{Tag: opentype.MustNewTag("wght"), Value: float32(style{bold: bold}.weight())}})
		whole = wholeFace{f}
		return nil
	})
	return whole
}

// openLazy leaves the file open; the runtime closes it with the face.
func (e *fontFile) openLazy() (*lazyFace, error) {
	file, err := os.Open(e.path)
	if err != nil {
		return nil, err
	}
	var parsed *sfnt.Font
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err == nil {
		parsed, err = collection.Font(e.index)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &lazyFace{font: parsed}, nil
}
