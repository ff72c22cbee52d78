// A plain script, not a module, so that a chosen theme is in place before the first paint.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Storage is blocked, so the system's theme applies.
}
