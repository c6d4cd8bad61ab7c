package gifout_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/plaanim/plaanim/gifout"
)

// bar draws a bar that is longer on each frame.
func bar(i int) (image.Image, error) {
	picture := image.NewRGBA(image.Rect(0, 0, 200, 40))
	blue := image.NewUniform(color.RGBA{0, 114, 178, 255})
	draw.Draw(picture, image.Rect(0, 10, 50*(i+1), 30), blue, image.Point{}, draw.Src)
	return picture, nil
}

func ExampleSave() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()

	ctx := context.Background()
	src, err := gifout.Images(ctx, 4, bar)
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"bar.gif", "bar.html", "bar-%d.png"} {
		if err := gifout.Save(ctx, filepath.Join(folder, name), src, gifout.Timing{}); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(fs.Glob(os.DirFS(folder), "*"))
	// Output: [bar-1.png bar-2.png bar-3.png bar-4.png bar.gif bar.html] <nil>
}

func ExampleEncode() {
	ctx := context.Background()
	src, err := gifout.Images(ctx, 4, bar)
	if err != nil {
		log.Fatal(err)
	}
	var animation, page bytes.Buffer
	timing := gifout.Timing{Interval: 500 * time.Millisecond, Hold: 2 * time.Second}
	player := gifout.Player{Title: "A bar", Caption: func(i int) string { return fmt.Sprint(25*(i+1), "%") }}
	if err := gifout.Encode(ctx, src, timing, gifout.GIF(&animation), gifout.HTML(&page, player)); err != nil {
		log.Fatal(err)
	}

	decoded, err := gif.DecodeAll(&animation)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(decoded.Delay, gifout.IsPlayer(&page))
	// Output: [50 50 50 250] true
}
