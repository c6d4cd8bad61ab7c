//go:build !linux

package gifout

import "os"

func widen(*os.File) {}
