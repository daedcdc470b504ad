// Shows each page that the table sends, and sends back what is touched. It decides nothing.

const BEAT = 700; // ms between two signs of life
const SILENCE = 1600; // after which a socket that looks open is taken for dead, as Safari's are after a lock
const OPENING = 1200;
const RETRY = 300;
const SETTLE = 250; // a touch so soon after the page changed was meant for the old one
const DOUBLE_TAP = 400;
const NEAR = 24; // px

const root = document.getElementById("page");
const offline = document.getElementById("offline");
const said = document.getElementById("said");

let socket = null;
let page = null; // the last one that this socket has brought
let shown = {};
let deadline = 0;
let retry = 0;
let warning = 0;
let settling = 0;
let lastTap = { at: -Infinity, x: 0, y: 0 };

// The line to the table

function connect() {
  hangUp();
  if (document.hidden) return;
  const address = new URL("socket" + location.search, location.href);
  address.protocol = "ws:";
  socket = new WebSocket(address);
  socket.onmessage = (event) => {
    expect(SILENCE);
    const message = JSON.parse(event.data);
    if (message.html) show(message);
  };
  socket.onclose = () => {
    if (!page) askWhy();
    hangUp();
    retry = setTimeout(connect, RETRY);
  };
  socket.onopen = () => expect(3 * SILENCE);
  expect(OPENING);
}

function hangUp() {
  clearTimeout(deadline);
  clearTimeout(retry);
  if (socket) {
    socket.onmessage = socket.onclose = socket.onopen = null;
    socket.close();
  }
  socket = page = null;
  root.removeAttribute("data-live");
  warning = warning || setTimeout(() => (offline.hidden = false), OPENING);
}

function expect(patience) {
  clearTimeout(deadline);
  deadline = setTimeout(connect, patience);
}

// A socket is never told why it was refused. If the link has been renewed, the page itself says so.
function askWhy() {
  fetch(location.href, { method: "HEAD" }).then(
    (answer) => answer.status === 403 && location.reload(),
    () => {}
  );
}

// Nothing is kept for later: by then it would answer another question.
function send(id, value) {
  if (!page) return;
  const field = root.querySelector("[data-field]");
  const typed = field && [field.dataset.field, field.value];
  socket.send(JSON.stringify({ id, value, typed, moment: page.moment }));
}

// Showing a page

function show(message) {
  const fresh = document.createElement("template");
  fresh.innerHTML = message.html;
  update(root, fresh.content);
  document.documentElement.lang = message.language;
  if (message.fresh !== shown.fresh) settle();
  if (message.screen !== shown.screen) enter();
  announce();
  if (wayBack() && !history.state) history.pushState("inside", "");
  page = shown = message;
  clearTimeout(warning);
  warning = 0;
  offline.hidden = true;
  root.setAttribute("data-live", page.moment);
}

// Keeps the elements that stay, and with them the focus, the scrolling and a finger's press.
function update(old, wanted) {
  const children = Array.from(wanted.childNodes);
  children.forEach((child, place) => {
    const there = old.childNodes[place];
    if (!there) {
      old.appendChild(child);
    } else if (there.nodeName !== child.nodeName || keyOf(there) !== keyOf(child)) {
      old.replaceChild(child, there);
    } else if (!there.isEqualNode(child)) {
      if (child.attributes) copyAttributes(there, child);
      else there.nodeValue = child.nodeValue;
      update(there, child);
    }
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

function keyOf(node) {
  return node.dataset && node.dataset.key;
}

function copyAttributes(old, wanted) {
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function settle() {
  clearTimeout(settling);
  root.setAttribute("data-settling", "");
  settling = setTimeout(() => root.removeAttribute("data-settling"), SETTLE);
}

function enter() {
  const dialog = root.querySelector("[role=dialog]");
  if (!dialog) window.scrollTo(0, 0);
  (root.querySelector("[data-field]") || dialog || root.querySelector("main")).focus({ preventScroll: true });
}

function announce() {
  const parts = root.querySelectorAll(".role-banner, .role-prompt, .role-bar h1");
  const text = Array.from(parts, (part) => part.innerText).join(". ");
  if (text !== said.textContent) said.textContent = text;
}

function wayBack() {
  return root.querySelector(".veil [data-action=close], .role-bar [data-action=back]");
}

// What the player does

function isSlip(event) {
  if (!event.detail) return false; // a key
  const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  const again = tap.at - lastTap.at < DOUBLE_TAP && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < NEAR;
  const counting = event.target.closest("[data-name=plus], [data-name=minus]");
  if (root.hasAttribute("data-settling") || (again && !counting)) return true;
  lastTap = tap;
  return false;
}

function valueAt(target, event) {
  if (!target.matches("svg")) return target.dataset.value;
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(target.getScreenCTM().inverse());
  return [point.x, point.y];
}

root.addEventListener("click", (event) => {
  const target = event.target.matches(".veil") ? wayBack() : event.target.closest("[data-action]");
  if (target && !isSlip(event)) send(target.dataset.action, valueAt(target, event));
});

root.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-field]")) send("done");
  if (event.key === "Escape" && wayBack()) send(wayBack().dataset.action);
});

// The table tells how it went, on the page.
root.addEventListener("change", (event) => {
  const input = event.target;
  if (input.type !== "file" || !input.files.length) return;
  const query = new URLSearchParams({ name: input.files[0].name, hero: input.dataset.hero });
  const finish = () => root.removeAttribute("aria-busy");
  root.setAttribute("aria-busy", "true");
  fetch("files/?" + query, { method: "POST", body: input.files[0] }).then(finish, finish);
  input.value = "";
});

window.addEventListener("popstate", () => wayBack() && send(wayBack().dataset.action));
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("pageshow", (event) => event.persisted && connect());
setInterval(() => page && socket.send("{}"), BEAT);
connect();
