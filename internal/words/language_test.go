package words

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/plaanim/plaanim/internal/tex"
)

func TestEveryLanguageHasEveryWordAndSlot(t *testing.T) {
	english := everyEntry(English)
	for _, lang := range Languages()[1:] {
		translated := everyEntry(lang)
		for key, text := range english {
			own, ok := translated[key]
			switch plural, isSingular := strings.CutSuffix(key, singular); {
			case !ok && isSingular && strings.Contains(english[plural], "{count}"):
			case !ok:
				t.Errorf("%s lacks %s = %q", lang, key, text)
			case !slices.Equal(slotsOf(own), slotsOf(text)):
				t.Errorf("%s has %s in %s, and English has %s", lang, slotsOf(own), key, slotsOf(text))
			}
		}
	}
}

// Chinese textbooks write names and acronyms in Latin letters, but no ordinary words.
func TestChineseIsChineseOfItsOwnScript(t *testing.T) {
	word, slot := regexp.MustCompile(`(^|[^-\w./])[a-z]{3,}\b`), regexp.MustCompile(`\{\w+\}|plaanim`)
	for lang, fits := range map[string]func(rune) bool{
		// GB 2312, the simplified characters, is the part of GBK whose bytes are all high.
		Simplified: func(r rune) bool {
			code := encode(simplifiedchinese.GBK, r)
			return len(code) == 2 && code[0] >= 0xb0 && code[1] >= 0xa1
		},
		// The rest of x/text's Big5 is Hong Kong's supplement, which has simplified characters too.
		Traditional: func(r rune) bool {
			code := encode(traditionalchinese.Big5, r)
			return len(code) == 2 && code[0] >= 0xa4 && code[0] <= 0xf9
		},
	} {
		for key, text := range everyEntry(lang) {
			for span, isFormula := range tex.Spans(tex.Mark(text)) {
				if found := word.FindString(slot.ReplaceAllString(span, " ")); found != "" && !isFormula {
					t.Errorf("%s has the English %q in %s", lang, found, key)
				}
			}
			for _, r := range text {
				if LanguageOf(string(r)) == Simplified && !fits(r) {
					t.Errorf("%s has %c, of the other script, in %s", lang, r, key)
				}
			}
		}
	}
}

func encode(e encoding.Encoding, r rune) string {
	code, _ := e.NewEncoder().String(string(r))
	return code
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, lang := range Languages() {
		var file bytes.Buffer
		if err := Write(&file, lang); err != nil {
			t.Fatal(err)
		}
		notepad := strings.ReplaceAll(file.String(), "\n", "\r\n")
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(notepad) // as PowerShell's > saves
		for _, saved := range []string{file.String(), "\ufeff" + notepad, wide} {
			if own, err := Read(strings.NewReader(saved)); err != nil || !maps.Equal(own, everyEntry(lang)) {
				t.Errorf("%s: %v", lang, err)
			}
		}
	}
}

func TestOwnWordsReplaceTheLanguages(t *testing.T) {
	own, err := Read(strings.NewReader("[heading]\nerrors = '{count} Fehler'\nloss = '$E_{loss}=$ {loss}'\n[language]\ntag = 'de'"))
	if err != nil {
		t.Fatal(err)
	}
	c, _ := New("", own)
	got := []string{c.Count("heading.errors", 1), tex.Plain(c.Say("heading.loss", "loss", "$2$")), c.Say("curves.test"), c.Tag(), c.Term("Kernel trick")}
	if want := []string{"1 Fehler", "Eₗₒₛₛ = $2$", "test", "de", "Kernel trick"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"[heading]\nerors = 'x'":            "the nearest is heading.errors",
		"[heading]\nloss = '{verlust}'":     "no slot {verlust}; it has {loss}",
		"[heading]\nloss = '$\\foo$'":       `heading.loss: unknown command \foo`,
		"[heading]\n\nloss = 3":             "line 3",
		"loss = 'x'":                        "under a [topic]",
		"[heading]\nloss = \"$\\lambda$\"":  "single quotes",
		"[heading]\nloss = '\xcb\xf0\xca'":  "UTF-8",
		"[language]\ntag = '\"><b'":         "a tag such as",
		strings.Repeat("a.", MaxLine):       "longer than the limit",
		strings.Repeat("#\n", MaxFile/2+1):  "larger than the limit",
		"a = " + strings.Repeat("[\n", 1e5): "line",
	} {
		if _, err := Read(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", file, err, want)
		}
	}
}

func TestLanguageOf(t *testing.T) {
	for texts, want := range map[string]string{"": English, "größe": English, "x1|密度": Simplified, "学習|の例": English} {
		if got := LanguageOf(strings.Split(texts, "|")...); got != want {
			t.Errorf("%s: got %s", texts, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("[heading]\nerrors = '{count} $x_1$'\nerrors_one = \"\"\n[language]\ntag = 'ja'")
	f.Fuzz(func(t *testing.T, file string) {
		own, err := Read(strings.NewReader(file))
		if err != nil {
			return
		}
		c, err := New(Traditional, own)
		if err != nil || tex.Has(c.Tag()) {
			t.Errorf("a file that was read cannot be used: %v", err)
		}
	})
}

// Textbooks differ, but one figure must not call a thing by two names.
func TestChineseKeepsToOneTermForEachThing(t *testing.T) {
	for lang, glossary := range map[string]map[string]string{
		Simplified: {"感知器": "感知机", "一对多": "一对其余", "解析解": "闭式解", "批大小": "批量大小", "惩罚系数": "惩罚参数", "真实目标": "目标函数"},
		Traditional: {
			"感知機": "感知器", "邏輯迴歸": "邏輯斯迴歸", "回歸": "迴歸", "一對多": "一對其餘", "閉式解": "解析解", "懲罰係數": "懲罰參數", "真實目標": "目標函數",
			"得分": "分數", "合頁": "鉸鏈", "當前解": "目前的解", "快進": "快轉", "概率": "機率", "方差": "變異數", "數據": "資料", "最小二乘": "最小平方",
		},
	} {
		for key, text := range everyEntry(lang) {
			for other, term := range glossary {
				if strings.Contains(text, other) {
					t.Errorf("%s has %s in %s: write %s", lang, other, key, term)
				}
			}
		}
	}
}
