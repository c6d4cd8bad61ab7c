package figure

import "fmt"

// The names of what a figure is given beside its flags. They are its keys in a
// manifest, and stand as the Flag of a UsageError.
const (
	KeyCommand = "command"
	KeyData    = "data"
	KeyRuns    = "runs"
	KeyImages  = "images"
)

// UsageError says that the settings are wrong, rather than the data or the disk.
type UsageError struct {
	// Flag is the name of the flag at fault, one of the Key constants, or empty.
	Flag string
	// Reason gives the cause and the fix.
	Reason string
}

func (e *UsageError) Error() string {
	switch e.Flag {
	case "", KeyCommand, KeyData, KeyRuns, KeyImages:
		return e.Reason
	}
	return "--" + e.Flag + ": " + e.Reason
}

func usagef(flag, format string, args ...any) error {
	return &UsageError{Flag: flag, Reason: fmt.Sprintf(format, args...)}
}
