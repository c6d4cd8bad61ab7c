package typeset

import (
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/text/unicode/norm"
)

// Well-known fonts, by the start of their file names. They are tried first, so
// that a machine with thousands of fonts reads only a few.
const (
	symbolFonts = "dejavusans,segoeui,seguisym"
	panCJKFonts = "notosanscjk,sourcehansans,pingfang"
)

func regionalFonts(l Letterforms) string {
	return [...]string{
		Simplified:  "notosanssc,hiragino sans gb,stheiti,msyh,simhei,wqy-",
		Traditional: "notosanstc,msjh,stheiti",
		Japanese:    "notosansjp,ヒラギノ角ゴシック,yugoth,meiryo,ipaexg,ipag",
		Korean:      "notosanskr,applesdgothicneo,malgun,nanumgothic",
	}[l]
}

// installed is the machine's font files, grouped by the well-known start of their names, or else under "".
type installed map[string]*fontGroup

// inOrder returns the groups to try for a character.
func (in installed) inOrder(r rune, l Letterforms) (groups []*fontGroup) {
	order := []string{symbolFonts, panCJKFonts, regionalFonts(l)}
	if eastAsian(r) {
		order = []string{panCJKFonts, regionalFonts(l)}
	}
	if l == Japanese || l == Korean { // PingFang has Chinese forms alone
		slices.Reverse(order[len(order)-2:])
	}
	for _, start := range slices.Concat(strings.Split(strings.Join(order, ","), ","), knownFonts()) {
		if g := in[start]; g != nil && !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
	}
	return groups
}

func knownFonts() []string {
	all := []string{panCJKFonts, regionalFonts(Simplified), regionalFonts(Traditional), regionalFonts(Japanese), regionalFonts(Korean), symbolFonts, ""}
	return strings.Split(strings.Join(all, ","), ",")
}

func systemFonts() installed {
	// The only error is that there is no font folder.
	folders, _ := fontscan.DefaultFontDirectories(log.New(io.Discard, "", 0))
	if runtime.GOOS == "darwin" {
		folders = append(folders, macOSAssets("/")...)
	}
	return scanFonts(folders)
}

// macOSAssets returns where macOS keeps the fonts that it downloads: from version 15, PingFang too.
func macOSAssets(root string) []string {
	folders, _ := filepath.Glob(filepath.Join(root, "System/Library/AssetsV2/com_apple_MobileAsset_Font*")) // the pattern is well formed
	return folders
}

// scanFonts lists font files in name order. It follows links, as to a Nix
// store or another disk, and passes over what it cannot read.
func scanFonts(folders []string) installed {
	in, known, seen := installed{}, knownFonts(), map[string]bool{}
	var scan func(folder string)
	scan = func(folder string) {
		if seen[folder] {
			return
		}
		seen[folder] = true
		entries, _ := os.ReadDir(folder)
		for _, e := range entries {
			path, name := filepath.Join(folder, e.Name()), strings.ToLower(norm.NFC.String(e.Name()))
			switch {
			case e.IsDir():
				scan(path)
			case strings.HasPrefix(name, "lastresort"): // it has a box for every character
			case slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, filepath.Ext(name)):
				start := known[slices.IndexFunc(known, func(start string) bool { return strings.HasPrefix(name, start) })]
				if in[start] == nil {
					in[start] = &fontGroup{}
				}
				in[start].paths = append(in[start].paths, path)
			case e.Type() == fs.ModeSymlink && isFolder(path):
				if target, err := filepath.EvalSymlinks(path); err == nil {
					scan(target)
				}
			}
		}
	}
	for _, folder := range folders {
		scan(folder)
	}
	return in
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
