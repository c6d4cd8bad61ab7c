package main

import (
	"fmt"
	"io"
	"math"
	"os"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/plaanim/plaanim/cmd/plaanim/internal/figure"
	"github.com/plaanim/plaanim/cmd/plaanim/internal/studio"
)

func newStudioCommand() *cobra.Command {
	var port int
	var noOpen, worker bool
	cmd := &cobra.Command{
		Use:   "studio [DATA]",
		Short: "Compose a figure, and play with its points, in a browser",
		Long:  "The page is served to this machine alone, until Ctrl-C. It changes no file: what you keep, you download or copy.",
		Example: `plaanim studio
plaanim studio points.csv
plaanim studio --port 8040 --no-open`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case worker:
				return studio.Work(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
			case len(args) > 1:
				return &figure.UsageError{Reason: "studio takes one data set; open others on its page"}
			case port < 0 || port > math.MaxUint16:
				return &figure.UsageError{Flag: "port", Reason: "give a number from 1 to 65,535"}
			}
			return serveStudio(cmd, append(args, "")[0], port, !noOpen)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&port, "port", 0, "listen on this `PORT` of 127.0.0.1, in place of any free one")
	flags.BoolVar(&noOpen, "no-open", false, "print the address, and open no browser")
	flags.BoolVar(&worker, "worker", false, "make one figure for a studio that is running")
	flags.Lookup("worker").Hidden = true
	return cmd
}

func serveStudio(cmd *cobra.Command, data string, port int, open bool) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	server, err := studio.Listen(port, data, []string{self, "studio", "--worker"})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), server.Address()) // The browser may still open it.
	printMessage(cmd.ErrOrStderr(), "the studio is at this address until Ctrl-C")
	if open {
		// Some openers last as long as the browser.
		go func() {
			browser.Stdout, browser.Stderr = io.Discard, io.Discard
			if err := browser.OpenURL(server.Address()); err != nil {
				printMessage(cmd.ErrOrStderr(), "cannot start a browser; open the address in one")
			}
		}()
	}
	return server.Serve(cmd.Context())
}
