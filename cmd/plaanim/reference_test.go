package main

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/commands.md")

// The reference page is written by hand down to this line.
const generatedMark = "<!-- The rest is generated: go test ./cmd/plaanim -run ReferencePage -update -->\n"

func TestReferencePageIsCurrent(t *testing.T) {
	path := filepath.Join(testenv.Root(t), "docs", "commands.md")
	byHand, got, found := strings.Cut(string(readFile(t, path)), generatedMark)
	switch want := reference(); {
	case !found:
		t.Fatalf("%s lacks the line %q", path, generatedMark)
	case *update:
		writeFile(t, byHand+generatedMark+want, path)
	case got != want:
		t.Error("docs/commands.md is out of date; run: go test ./cmd/plaanim -run ReferencePage -update")
	}
}

func reference() string {
	var b strings.Builder
	b.WriteString("\n## Commands\n")
	for _, c := range figure.Commands() {
		fmt.Fprintf(&b, "\n### %s\n\n`%s`\n\n%s. %s", c.Name, strings.TrimSpace("plaanim "+c.Name+" "+c.Arguments), c.Summary, markdownText(c.Details))
		for _, alias := range c.Aliases {
			fmt.Fprintf(&b, " `%s` is another name for it.", alias)
		}
		if c.Learns() {
			fmt.Fprintf(&b, " Without `DATA` it uses `demo:%s`.", c.Demo)
		}
		fmt.Fprintf(&b, "\n\n```sh\n%s\n```\n", strings.Join(c.Examples, "\n"))
	}

	b.WriteString("\n## Flags\n\nThe *learners* are `pla`, `pocket`, `linreg`, `logistic`, `svm`, `ova` and `ovo`.\n")
	var group figure.Group
	for _, f := range figure.Flags() {
		if f.Group != group {
			group = f.Group
			fmt.Fprintf(&b, "\n### %s\n\n| flag | meaning | default | commands |\n|---|---|---|---|\n", group)
		}
		fmt.Fprintf(&b, "| `%s` | %s | %s | %s |\n", flagSyntax(f.Short, f.Name, f.Value), markdownText(f.Help), markdownText(f.Default), commandsOf(f))
	}
	return b.String()
}

func markdownText(s string) string { return strings.NewReplacer("*", `\*`, "|", `\|`).Replace(s) }

// commandsOf names the commands that take a flag, as briefly as it can.
func commandsOf(f figure.Flag) string {
	commands := figure.Commands()
	if len(f.Commands) == len(commands) {
		return "all"
	}
	everyLearner := !slices.ContainsFunc(commands, func(c figure.Command) bool { return c.Learns() && !f.Fits(c.Name) })
	var names []string
	for _, c := range commands {
		if everyLearner && c.Learns() {
			names = []string{"learners"}
		} else if f.Fits(c.Name) {
			names = append(names, c.Name)
		}
	}
	return strings.Join(names, ", ")
}
