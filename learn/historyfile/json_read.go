package historyfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// JSONError is a fault in a JSON history.
type JSONError struct {
	// Offset is the number of bytes that had been read.
	Offset int64
	Err    error
}

func (e *JSONError) Error() string { return e.Err.Error() }
func (e *JSONError) Unwrap() error { return e.Err }

// ReadJSON calls visit for each step of a JSON history, and returns the rest
// of it. Every error, visit's too, comes wrapped in a *JSONError.
func ReadJSON(r io.Reader, visit func(*Step) error) (*Header, error) {
	d := jsonDecoder{json.NewDecoder(r)}
	run, err := d.document(visit)
	if err != nil {
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		return nil, &JSONError{d.InputOffset(), err}
	}
	return run, nil
}

type jsonDecoder struct{ *json.Decoder }

var errNotHistory = errors.New("this is not a history that plaanim wrote")

func (d jsonDecoder) expect(want json.Delim) error {
	token, err := d.Token()
	if err == nil && token != want {
		return errNotHistory
	}
	return err
}

// document takes the keys in any order, since other tools may have sorted them.
func (d jsonDecoder) document(visit func(*Step) error) (*Header, error) {
	if err := d.expect('{'); err != nil {
		return nil, err
	}
	var run Header
	for d.More() {
		key, err := d.Token()
		if name, _ := key.(string); err == nil && name == "history" {
			err = d.steps(visit)
		} else if err == nil {
			err = d.member(&run, name)
		}
		if err != nil {
			return nil, err
		}
		if run.Format == runsFormatName {
			return nil, errors.New(`this holds several runs; save one element of "runs" as a file of its own`)
		}
		if run.Format == formatName && run.Version > version {
			return nil, fmt.Errorf("the history has version %d, and this release reads up to %d; update plaanim", run.Version, version)
		}
	}
	if err := d.expect('}'); err != nil {
		return nil, err
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) || run.Format != formatName || run.Version < 1 {
		return nil, errNotHistory
	}
	return &run, nil
}

// member decodes the next value into the field of run that has this key.
func (d jsonDecoder) member(run *Header, key string) error {
	var value json.RawMessage
	if err := d.Decode(&value); err != nil {
		return err
	}
	object, err := json.Marshal(map[string]json.RawMessage{key: value})
	if err != nil {
		return err
	}
	return json.Unmarshal(object, run)
}

func (d jsonDecoder) steps(visit func(*Step) error) error {
	if err := d.expect('['); err != nil {
		return err
	}
	for d.More() {
		var step Step
		if err := d.Decode(&step); err != nil {
			return err
		}
		if err := visit(&step); err != nil {
			return err
		}
	}
	return d.expect(']')
}
