package studio

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"sync"
)

// uploads holds dropped files in memory, by their hashes, the most recently used last.
type uploads struct {
	mutex sync.Mutex
	files []upload
}

type upload struct {
	id      string
	content []byte
}

func (u *uploads) add(content []byte) (id string) {
	sum := sha256.Sum256(content)
	id = hex.EncodeToString(sum[:16])
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.files = append(slices.DeleteFunc(u.files, func(f upload) bool { return f.id == id }), upload{id, content})
	const leastRoom = 64 << 10 // so that small files are bounded in number
	for i, total := len(u.files)-1, 0; i >= 0; i-- {
		if total += max(len(u.files[i].content), leastRoom); total > maxUploads {
			u.files = slices.Delete(u.files, 0, i+1)
			break
		}
	}
	return id
}

func (u *uploads) get(id string) (content []byte, ok bool) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	i := slices.IndexFunc(u.files, func(f upload) bool { return f.id == id })
	if i < 0 {
		return nil, false
	}
	file := u.files[i]
	u.files = append(slices.Delete(u.files, i, i+1), file)
	return file.content, true
}
