package safefile

import (
	"os"
	"syscall"
)

// syncToDrive hands a file to the drive. File.Sync also has the drive empty its
// whole cache, which is slow, and needed only once for a batch.
func syncToDrive(file *os.File) error { return syscall.Fsync(int(file.Fd())) }
