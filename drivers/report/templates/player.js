// Plays the goal clips that goal_clips.py packs.
const ABSENT = -32768;
const TELEPORT = 0.5; // metres between two frames
const TRAIL = 0.7; // seconds
const SPEEDS = [1, 0.5, 0.25];

const { clips, robot: robotRadius, ball: ballRadius, unit } = JSON.parse(byId("clips").textContent);
const stage = document.querySelector("#replay .drawing");
const [play, seek, speedButton] = ["play", "seek", "speed"].map(byId);
let frames, robots, trail, shadow, ball;
let time = 0, speed = 1, playing = false, drawnAt = 0, request = 0;

function byId(id) {
  return document.getElementById(id);
}

function add(parent, tag, attributes) {
  const element = document.createElementNS(stage.namespaceURI, tag);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

function unpack(clip) {
  const bytes = Uint8Array.from(atob(clip.frames), (letter) => letter.charCodeAt(0));
  const values = Array.from(new Int16Array(bytes.buffer), (n) => (n === ABSENT ? NaN : n / 1000));
  const width = 4 + 3 * clip.robots.length;
  return Array.from({ length: values.length / width }, (_, n) => values.slice(n * width, (n + 1) * width));
}

function addRobot(name) {
  const [, team, id] = name.match(/(\D+)(\d+)/);
  const group = add(stage, "g", { class: `player ${team}` });
  const body = add(group, "path", { d: "M7.8 6.26A10 10 0 1 1 7.8 -6.26Z" });
  add(group, "text", { transform: "scale(1 -1)" }).textContent = id;
  return { group, body };
}

function choose(index) {
  frames = unpack(clips[index]);
  stage.replaceChildren();
  trail = add(stage, "polyline", { class: "trail" });
  robots = clips[index].robots.map(addRobot);
  shadow = add(stage, "circle", { class: "shadow", r: Math.max(ballRadius, 0.55 * unit) });
  ball = add(stage, "circle", { class: "ball", r: 0 });
  seek.max = frames.at(-1)[0];
  for (const button of document.querySelectorAll("button[data-goal]")) {
    button.setAttribute("aria-pressed", button.dataset.goal === String(index));
  }
  show(0);
}

function show(seconds) {
  time = seek.value = Math.min(seconds, frames.at(-1)[0]);
  const next = Math.max(frames.findIndex((frame) => frame[0] >= time), 0);
  const [before, after] = [frames[Math.max(next - 1, 0)], frames[next]];
  const share = (time - before[0]) / (after[0] - before[0]) || 0;
  const jumps = (from, to, n) => !(Math.hypot(to[n] - from[n], to[n + 1] - from[n + 1]) < TELEPORT);
  const between = (n) => before[n] + (after[n] - before[n]) * share;
  const at = (n) => (jumps(before, after, n) ? after.slice(n, n + 2) : [between(n), between(n + 1)]);

  robots.forEach(({ group, body }, index) => {
    const column = 4 + 3 * index;
    const [x, y] = at(column);
    group.style.display = Number.isNaN(x) ? "none" : "";
    if (Number.isNaN(x)) return;
    group.setAttribute("transform", `translate(${x} ${y}) scale(${Math.max(robotRadius, 1.2 * unit) / 10})`);
    body.setAttribute("transform", `rotate(${(after[column + 2] * 180) / Math.PI})`);
  });

  const [x, y] = at(1);
  const height = Math.max(between(3), 0);
  const points = [[x, y + 0.6 * height]];
  for (let n = next - 1; n >= 0 && time - frames[n][0] < TRAIL && !jumps(frames[n], frames[n + 1], 1); n--) {
    points.push([frames[n][1], frames[n][2] + 0.6 * frames[n][3]]);
  }
  trail.setAttribute("points", points.join(" "));
  shadow.setAttribute("transform", `translate(${x} ${y})`);
  ball.setAttribute("transform", `translate(${points[0].join(" ")})`);
  ball.setAttribute("r", shadow.getAttribute("r") * (1 + Math.min(height, 0.6)));
  byId("elapsed").textContent = `${time.toFixed(1)} s`;
}

function setPlaying(on) {
  playing = on;
  play.classList.toggle("playing", on);
  cancelAnimationFrame(request);
  if (on) request = requestAnimationFrame((now) => step((drawnAt = now)));
}

function step(now) {
  show(time + (Math.min(now - drawnAt, 100) / 1000) * speed);
  drawnAt = now;
  if (time < frames.at(-1)[0]) request = requestAnimationFrame(step);
  else setPlaying(false);
}

const first = clips.findIndex(Boolean);
if (first >= 0) {
  choose(first);
  show(Infinity);
  play.onclick = () => {
    if (time >= frames.at(-1)[0]) show(0);
    setPlaying(!playing);
  };
  seek.oninput = () => {
    setPlaying(false);
    show(Number(seek.value));
  };
  speedButton.onclick = () => {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    speedButton.textContent = `${speed}×`;
  };
  for (const link of document.querySelectorAll("[data-goal]")) {
    link.addEventListener("click", () => {
      if (!clips[link.dataset.goal]) return;
      choose(Number(link.dataset.goal));
      setPlaying(true);
    });
  }
}
