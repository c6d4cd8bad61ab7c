package studio

import (
	"slices"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/player"
	"github.com/plaanim/plaanim/internal/words"
	"github.com/plaanim/plaanim/learn/demo"
)

// setup is what the page builds itself from.
type setup struct {
	Data      string    `json:"data"`
	Commands  []command `json:"commands"`
	Flags     []control `json:"flags"`
	Sets      []set     `json:"sets"`
	Formats   []string  `json:"formats"`
	MaxPoints int       `json:"maxPoints"`
	MaxUpload int       `json:"maxUpload"`
	TooLarge  string    `json:"tooLarge"`
	// Words has the entries of each language's topics.
	Words map[string]map[string]map[string]string `json:"words"`
}

type command struct {
	Name      string `json:"name"`
	Summary   string `json:"summary"`
	TakesData bool   `json:"takesData"`
	TakesRuns bool   `json:"takesRuns"`
}

type set struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

// control is a flag as the page offers it.
type control struct {
	Name     string       `json:"name"`
	Help     string       `json:"help"`
	Default  string       `json:"default"`
	Group    figure.Group `json:"group"`
	Commands []string     `json:"commands"`
	Choices  []string     `json:"choices"`
	// Control is one of controlKinds in controls.js.
	Control string `json:"control"`
	// File says that the value names a file, and Reads that it is for one data set only.
	File  bool `json:"file"`
	Reads bool `json:"reads"`
	// Rank is its place, from 1, among the few that are shown first.
	Rank  int       `json:"rank,omitempty"`
	Stops []float64 `json:"stops,omitempty"`
}

// featured lists the flags that are shown first, where they apply. All others stand in their groups.
func featured() []string {
	return []string{"weights", "base", "solver", "optimizer", "rate", "cost", "steps", "degree", "l2", "curves", "panels", "explain"}
}

// stops returns the values of a flag's slider, if it has one.
func stops(flag string) []float64 {
	amounts := []float64{0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100}
	return map[string][]float64{
		"rate":   amounts[:13],
		"cost":   amounts[3:],
		"l1":     append([]float64{0}, amounts...),
		"l2":     append([]float64{0}, amounts...),
		"noise":  append([]float64{0}, amounts[3:12]...),
		"steps":  {1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10000},
		"rows":   {5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000},
		"degree": {1, 2, 3, 4, 5, 6, 7, 8, 9, 10},
	}[flag]
}

// offeredCommands leaves out the one that joins pictures from the disk.
func offeredCommands() []figure.Command {
	return slices.DeleteFunc(figure.Commands(), func(c figure.Command) bool { return c.Name == "gif" })
}

// offeredFlags leaves out the flags that are about the terminal, and those whose files figure.Spec's Open does not open.
func offeredFlags() []figure.Flag {
	return slices.DeleteFunc(figure.Flags(), func(f figure.Flag) bool {
		return f.Group == figure.GroupOutput || f.Name == "expect" || f.Path != 0 && !slices.Contains([]string{"test", "weights", "words"}, f.Name)
	})
}

func controlOf(f figure.Flag) string {
	switch {
	case f.Type == figure.Switch:
		return "toggle"
	case f.Type == figure.Repeated:
		return "lines"
	case f.Closed && f.Type == figure.List:
		return "chips"
	case f.Closed:
		return "menu"
	}
	return "text"
}

func newSetup(data string) setup {
	s := setup{Data: data, Formats: formats(), MaxPoints: maxPoints, MaxUpload: maxUpload, TooLarge: uploadTooLarge}
	for _, c := range offeredCommands() {
		s.Commands = append(s.Commands, command{c.Name, c.Summary, c.TakesData(), c.TakesRuns()})
	}
	for _, info := range demo.List() {
		s.Sets = append(s.Sets, set{info.Name, info.About})
	}
	for _, f := range offeredFlags() {
		file := f.Path == figure.InputPath
		s.Flags = append(s.Flags, control{
			Name: f.Name, Help: f.Help, Default: f.Default, Group: f.Group, Commands: f.Commands, Choices: f.Choices, Control: controlOf(f),
			File: file, Reads: file && f.Name != "words" || f.Group == figure.GroupReading || f.Group == figure.GroupDemo,
			Rank: slices.Index(featured(), f.Name) + 1, Stops: stops(f.Name),
		})
	}
	s.Words = map[string]map[string]map[string]string{}
	for _, language := range words.Languages() {
		catalog, _ := words.New(language, nil) // It is built in.
		s.Words[language] = map[string]map[string]string{"studio": catalog.Topic("studio"), "controls": catalog.Topic("controls"), "player": player.Words(catalog)}
	}
	return s
}
