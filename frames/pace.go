package frames

import (
	"context"
	"iter"
	"math"
	"time"

	"github.com/plaanim/plaanim/internal/chart"
)

// Motion says whether an animation has in-betweens.
type Motion int

// The kinds of motion.
const (
	MotionAuto Motion = iota // Glide, but Step in the classic theme
	Glide                    // in-betweens lead from each frame to the next
	Step                     // one image a frame
)

// ParseMotion reads auto, glide or step.
func ParseMotion(name string) (Motion, error) {
	return named[Motion]("motion", name, "auto", "glide", "step")
}

// DefaultFPS and MaxFPS are in images a second, while something moves.
const (
	DefaultFPS = 25
	MaxFPS     = 50
)

const (
	tick = time.Second / DefaultFPS
	// longestPlay leaves room for a hold within a minute.
	longestPlay = 55 * time.Second
	// calm is the share of a panel that changes in an image of a fast-forward, and
	// imperceptible one that needs no in-between.
	calm, imperceptible = 0.02, 0.003
	// turning is the phase of an explained update from which the weights move.
	turning = 0.62
)

// pace is how a frame spends its time: it is led up to, rests, and leaves for the next.
type pace struct {
	lead, rest, leave time.Duration
	// flows is set for a frame that is passed at an even speed, without a stop.
	flows  bool
	easing easing
}

func (p pace) total() time.Duration { return p.lead + p.rest + p.leave }

// images is how many the frame takes at the default rate. Those of its lead change little.
func (p pace) images() int { return 1 + int((p.lead/4+p.leave)/tick) }

// pacer times the frames of some runs by how much their pictures change.
type pacer struct {
	runs   []*Track
	meters []changeMeter
	fine   float64 // how closely moves are followed
	// unseen is the change that every move counts for, as other panels may show it.
	unseen float64
}

func newPacer(runs []*Track, o *Options, fine float64, meterOf func(*Track) changeMeter) pacer {
	pr := pacer{runs: runs, fine: fine}
	if len(o.Panels) > 1 || !o.shows(DataPanel) || o.Layers != nil {
		pr.unseen = 0.025
	}
	for _, r := range runs {
		pr.meters = append(pr.meters, meterOf(r))
	}
	return pr
}

// pace times a frame, given the one after it or, for the last, itself.
func (pr pacer) pace(m, next Moment) (p pace) {
	var moves []move
	ringed, best := false, false
	for i, r := range pr.runs {
		g := pr.meters[i]
		moves = append(moves, move{g, g.scores(r.shown(m)), g.scores(r.shown(next))})
		if r.Pocket() { // its other line moves too, but is not the one to follow
			g.faint = true
			moves = append(moves, move{g, g.scores(r.Weights(min(m.Step, r.Steps()))), g.scores(r.Weights(min(next.Step, r.Steps())))})
		}
		ringed, best = ringed || r.ringed && m.Step < r.Steps(), best || r.newBest(m)
	}
	p.easing = newEasing(moves, pr.fine)
	change := max(p.easing.change(), pr.unseen)
	// A long way takes longer, but not in proportion, and none is too quick to follow.
	eased := tick * time.Duration(max(math.Ceil(22*max(math.Sqrt(change), change)), 3))
	switch {
	case m.Beat == chart.Before:
		p.lead, p.rest, p.leave = 600*time.Millisecond, 1500*time.Millisecond, max(2300*time.Millisecond, eased*5/2)
	case m.Beat == chart.After:
		p.rest, p.leave = 3*time.Second, eased*time.Duration(btoi(next.Step != m.Step))
	case m == next:
		p.rest = time.Second
	case best:
		p.rest, p.leave = 1200*time.Millisecond, eased
	case m.Frame == 0:
		p.rest, p.leave = time.Second, eased
	case (m.Fast || !ringed) && change < imperceptible:
		p.rest = 3 * tick
	case m.Fast || !ringed && (next.Step > m.Step+1 || m.Frame > 8):
		p.flows, p.rest, p.leave = true, tick, tick*time.Duration(max(math.Ceil(change/calm)-1, 2))
	case ringed: // the first rings need time to be understood
		p.lead, p.rest, p.leave = 4*tick, tick*time.Duration(max(18-2*m.Frame, 8)), eased
	default:
		p.rest, p.leave = tick*time.Duration(10-m.Frame), eased
	}
	return p
}

// paces times all the frames, on the views that their runs have been given.
func paces(runs []*Track, frames []Moment, o *Options) []pace {
	probes := min(max(200_000/len(frames), 64), 1024)
	pr := newPacer(runs, o, 0.03, func(r *Track) changeMeter { return newChangeMeter(r, r.x, r.y, probes) })
	all, _ := compute(context.Background(), len(frames), 2*probes, func(i int) pace { return pr.pace(frames[i], frames[min(i+1, len(frames)-1)]) })
	return all
}

func scriptedPaces(times func(step, next int) (rest, move time.Duration), frames []Moment) []pace {
	all := make([]pace, len(frames))
	for i, m := range frames {
		rest, move := times(m.Step, frames[min(i+1, len(frames)-1)].Step)
		all[i] = pace{rest: max(rest, 1), leave: max(move, 0), flows: rest <= 0, easing: newEasing(nil, 0)}
	}
	end := &all[len(all)-1]
	end.rest, end.leave = end.total(), 0
	return all
}

// hurry shortens paces that add up to more than the longest play.
func hurry(all []pace) {
	var total time.Duration
	for _, p := range all {
		total += p.total()
	}
	for i := 0; total > longestPlay && i < len(all); i++ {
		for _, part := range []*time.Duration{&all[i].lead, &all[i].rest, &all[i].leave} {
			*part = time.Duration(float64(*part) * float64(longestPlay) / float64(total))
		}
	}
}

// inBetweens yields the phases and delays of a frame that lasts so long.
func (p pace) inBetweens(length time.Duration, fps int) iter.Seq2[float64, time.Duration] {
	delay, scale := time.Second/time.Duration(fps), float64(length)/float64(p.total())
	// Time to spare goes to the rest, as a crawl is no easier to follow.
	count := func(motion time.Duration) int { return int(float64(motion)*min(scale, 1.5)/float64(delay) + 0.5) }
	lead, leave := count(p.lead), count(p.leave)
	if p.flows && p.leave > 0 {
		leave = max(int(length/delay), 1) - 1
		delay = length / time.Duration(leave+1)
	}
	// What does not fit is thinned evenly, so that the motion still arrives.
	if room := max(int((length-time.Second/MaxFPS)/delay), 0); lead+leave > room {
		lead = lead * room / (lead + leave)
		leave = room - lead
	}
	return func(yield func(float64, time.Duration) bool) {
		for i := range lead + leave {
			phase := float64(i+1)/float64(lead+1) - 1
			if i >= lead {
				phase = float64(i-lead+1) / float64(leave+1)
			}
			if !yield(phase, delay) {
				return
			}
		}
	}
}

// between returns the moment at a phase of a frame.
func (p pace) between(m, next Moment, phase float64) Moment {
	if m.Phase = phase; phase <= 0 {
		return m
	}
	share := moved(m)
	if m.Beat == chart.After { // the update is over, and the steps that follow are passed by
		m.Beat, m.Fast = chart.Plain, next.Step > m.Step+1 || next.Beat == chart.Before
	}
	if !p.flows {
		share *= share * (3 - 2*share)
	}
	m.Next, m.Fraction = next.Step, p.easing.fraction(share)
	return m
}

// moved returns how much has passed of the time in which the weights move.
func moved(m Moment) float64 {
	if m.Beat == chart.Before {
		return max(m.Phase-turning, 0) / (1 - turning)
	}
	return max(m.Phase, 0)
}
