package browsertest

import (
	"encoding/json"
	"fmt"
	"image"
)

// WebDriver's codes for keys.
const (
	keyTab      = "\uE004"
	keyEnter    = "\uE006"
	keyControl  = "\uE009"
	keyEscape   = "\uE00C"
	keyPageUp   = "\uE00E"
	keyPageDown = "\uE00F"
	keyEnd      = "\uE010"
	keyHome     = "\uE011"
	keyLeft     = "\uE012"
	keyRight    = "\uE014"
	keyDelete   = "\uE017"
)

func (b tab) perform(source object) {
	b.Helper()
	b.call("input.performActions", object{"context": b.context, "actions": []object{source}}, nil)
}

// press types keys. Control stays down for the key after it.
func (b tab) press(keys string) {
	b.Helper()
	var actions, held []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)})
		if held = append(held, object{"type": "keyUp", "value": string(key)}); string(key) != keyControl {
			actions, held = append(actions, held...), nil
		}
	}
	b.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}

// point moves a "mouse" or a "touch" by steps: see down, up and to.
func (b tab) point(device string, steps ...object) {
	b.Helper()
	b.perform(object{"type": "pointer", "id": device, "parameters": object{"pointerType": device}, "actions": steps})
}

func down() object            { return object{"type": "pointerDown", "button": 0} }
func up() object              { return object{"type": "pointerUp", "button": 0} }
func to(p image.Point) object { return object{"type": "pointerMove", "x": p.X, "y": p.Y} }

// middle scrolls an element into view and returns where it then is.
func (b tab) middle(selector string) (p image.Point) {
	b.Helper()
	b.until(fmt.Sprintf("$(%q)?.checkVisibility()", selector))
	must(b, json.Unmarshal([]byte(b.eval(fmt.Sprintf(`(e => {
		e.scrollIntoView({ block: "nearest" });
		const r = e.getBoundingClientRect();
		return JSON.stringify({ X: Math.round(r.x + r.width / 2), Y: Math.round(r.y + r.height / 2) });
	})($(%q))`, selector))), &p))
	return p
}

func (b tab) click(selector string) {
	b.Helper()
	b.point("mouse", to(b.middle(selector)), down(), up())
}
