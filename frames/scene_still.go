package frames

// Still is [Scene.Last] for a picture that is shown by itself. Its numbers lack
// the room that keeps an animation's headings still.
func (s *Scene) Still() *Scene {
	still := s.Last()
	alone := still.timeline.frames[0]
	alone.Alone = true
	still.timeline.frames = []Moment{alone}
	return still
}
