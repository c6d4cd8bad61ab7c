package gifout_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/gifout"
)

func encodeHTML(t testing.TB, src gifout.Source, timing gifout.Timing, player gifout.Player) []byte {
	t.Helper()
	var page bytes.Buffer
	must(t, gifout.Encode(t.Context(), src, timing, gifout.HTML(&page, player)))
	return page.Bytes()
}

func TestPlayerIsSmallEvenWhereCaptionsOutweighFrames(t *testing.T) {
	player := gifout.Player{
		Step: func(i int) int { return i * i / 7 },
		Caption: func(i int) string {
			r := rand.New(rand.NewPCG(uint64(i), 0))
			return fmt.Sprintf("w = [%.6g, %.6g, %.6g] · %d errors of 1,000 · loss %.6g", r.NormFloat64(), r.NormFloat64(), r.NormFloat64(), r.IntN(999), r.Float64())
		},
	}
	for _, src := range []film{movingLine(1, 1, 1), movingLine(1000, 1, 1), movingLine(1000, 64, 64)} {
		page, animation := encodeHTML(t, src, gifout.Timing{}, player), encodeGIF(t, src, gifout.Timing{})
		if len(page) > 2*len(animation)+30_000 {
			t.Errorf("the player has %d bytes and the GIF %d", len(page), len(animation))
		}
	}
}

func TestIsPlayer(t *testing.T) {
	for _, frames := range []int{1, 400} {
		page := string(encodeHTML(t, movingLine(frames, 64, 64), gifout.Timing{}, gifout.Player{Title: "a\r\nb"}))
		for i, c := range []struct {
			content string
			want    bool
		}{
			{page, true},
			{strings.ReplaceAll(page, "\n", "\r\n"), true},
			{strings.Replace(page, "</main>", "<p>My notes</p></main>", 1), false},
			{page + "My notes", false},
			{page[:len(page)/2], false},
			{page[:60], false},
			{"<!DOCTYPE html><p>plaanim", false},
			{"", false},
		} {
			if gifout.IsPlayer(strings.NewReader(c.content)) != c.want {
				t.Errorf("%d frames, case %d: want %v", frames, i, c.want)
			}
		}
	}
}
