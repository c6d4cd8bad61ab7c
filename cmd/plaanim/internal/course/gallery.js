// A GIF cannot be stopped, so a canvas with its first frame stands in for it.
const calm = matchMedia("(prefers-reduced-motion: reduce)"), { play, pause } = document.body.dataset;
for (const box of document.querySelectorAll(".gif")) {
  const gif = box.querySelector("img"), still = box.appendChild(document.createElement("canvas")), button = box.appendChild(document.createElement("button"));
  const show = paused => {
    box.classList.toggle("paused", paused);
    button.textContent = paused ? play : pause;
    still.hidden = !paused;
    if (!paused || !gif.naturalWidth) return;
    [still.width, still.height] = [gif.naturalWidth, gif.naturalHeight];
    still.getContext("2d").drawImage(gif, 0, 0);
  };
  button.onclick = () => show(still.hidden);
  gif.onload = () => show(!still.hidden);
  calm.addEventListener("change", () => show(calm.matches));
  show(calm.matches);
}
