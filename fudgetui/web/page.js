// The table sends each part of the page as HTML. This puts them in place, and sends what is tapped.
"use strict";

// Milliseconds. The table gives a sign of life every ten seconds.
const SILENCE = 25000, RETRY = 2000, SETTLED = 300, ERROR_SHOWN = 6000;
const LOST = "The connection to the table is lost. Trying again…";
const VOID = "The GM has closed this link. Scan the new code to join again.";

const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const shown = {};
let stream, watchdog, errorTimer, fetchTimer, closed = false;
// The buttons of the faces that have been tapped for the roll that is asked.
let tapped = [];

function put(id, html) {
  if (shown[id] === html) return false;
  const part = byId(id);
  const opened = all("details[open]", part).map((each) => each.dataset.name);
  const focused = part.contains(document.activeElement) && document.activeElement.dataset.send;
  part.innerHTML = (shown[id] = html).trim();
  for (const each of all("details", part)) each.open = opened.includes(each.dataset.name);
  if (focused) all("[data-send]", part).find((each) => each.dataset.send === focused)?.focus();
  return true;
}

function show(parts) {
  const said = () => all("#log .said").map((each) => all("p", each).map((line) => line.textContent).join(". "));
  const before = "log" in shown ? said() : null, question = byId("dice").firstChild?.dataset.question;
  const changed = Object.keys(parts).filter((id) => put(id, parts[id]));
  if (changed.includes("seat")) {
    document.body.classList.toggle("seated", Boolean(shown.seat));
    put("offers", "");
    put("story", "");
    openTab(shown.seat ? "sheet" : "table");
  } else if (changed.length) {
    clearTimeout(fetchTimer);
    fetchTimer = setTimeout(fetchPartsInSight, SETTLED);
  }
  if (changed.includes("log")) {
    const latest = all(".said:last-child p:not(.detail)", byId("log")).slice(-2);
    byId("latest").replaceChildren(...latest.map((line) => line.cloneNode(true)));
    const now = said();
    if (before) byId("spoken").textContent = now.slice(now.lastIndexOf(before.at(-1)) + 1).slice(-3).join(". ");
  }
  if (changed.includes("dice") && shown.dice) {
    if (question !== byId("dice").firstChild.dataset.question) {
      tapped = [];
      byId("spoken").textContent += ` Your roll. ${byId("dice").querySelector(".asked").textContent}`;
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    }
    drawTapped();
  }
}

function connect() {
  hangUp();
  if (closed || document.hidden) return;
  const expect = (wait, then) => { clearTimeout(watchdog); watchdog = setTimeout(then, wait); };
  const lost = () => { hangUp(); byId("lost").textContent = LOST; expect(RETRY, connect); };
  const voided = () => { hangUp(); closed = true; byId("lost").textContent = VOID; };
  stream = new EventSource("events");
  expect(SILENCE, lost);
  stream.onmessage = (event) => {
    expect(SILENCE, lost);
    byId("lost").textContent = "";
    show(JSON.parse(event.data));
  };
  stream.addEventListener("void", voided);
  stream.onerror = () => {
    // A stream that was refused is closed, but does not say why.
    if (stream.readyState === EventSource.CLOSED) fetch(".").then((reply) => reply.status === 403 && voided(), () => {});
    lost();
  };
}

function hangUp() {
  clearTimeout(watchdog);
  stream?.close();
}

function complain(text) {
  byId("error").textContent = text;
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => { byId("error").textContent = ""; }, ERROR_SHOWN);
}

async function send(message) {
  complain("");
  try {
    const reply = await fetch("send", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(message),
      // Under no-referrer, some browsers would not name this page as the origin.
      referrerPolicy: "same-origin",
    });
    if (!reply.ok) complain(await reply.text());
    // The stream has to carry the new seat's key.
    else if (message.do === "join") connect();
    return reply.ok;
  } catch {
    complain("That may not have reached the table. Check the connection, and try again.");
    return false;
  }
}

// The stream leaves out these two parts, which take the table longer to draw.
function fetchPartsInSight() {
  for (const id of ["story", "offers"].filter((id) => byId(id).parentNode.offsetParent)) {
    fetch(id).then(async (reply) => reply.ok && put(id, await reply.text())).catch(() => {});
  }
}

function openTab(tab) {
  document.body.dataset.tab = tab;
  for (const button of all("nav button")) button.setAttribute("aria-pressed", button.dataset.tab === tab);
  fetchPartsInSight();
}

function drawTapped() {
  const form = byId("dice").firstChild, count = Number(form.dataset.count), output = form.querySelector("output");
  if (!output) return;
  const empty = Object.assign(document.createElement("i"), { className: "die empty" });
  output.replaceChildren(...Array.from({ length: count }, (_, place) => (tapped[place]?.firstChild ?? empty).cloneNode(true)));
  form.querySelector(".urged").disabled = tapped.length < count;
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.dataset.tab) {
    openTab(button.dataset.tab);
  } else if (button.dataset.send) {
    if (await send(JSON.parse(button.dataset.send))) button.closest("details[name]")?.removeAttribute("open");
  } else if (button.dataset.face || button.type === "reset") {
    tapped = button.dataset.face ? [...tapped, button].slice(0, Number(button.form.dataset.count)) : [];
    drawTapped();
  }
});

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target, question = form.dataset.question;
  if (question) {
    const faces = [...tapped.map((each) => each.dataset.face), ...all("input", form).map((each) => each.value)];
    send({ do: "dice", question, faces: faces.map(Number) });
  } else if (await send({ do: "note", text: byId("text").value })) {
    form.reset();
  }
});

// iOS ends a stream in the background without a word.
document.addEventListener("visibilitychange", connect);
addEventListener("pageshow", connect);
addEventListener("online", connect);
matchMedia("(min-width: 60rem)").addEventListener("change", fetchPartsInSight);
