//go:build !darwin

package safefile

import "os"

func syncToDrive(file *os.File) error { return file.Sync() }
