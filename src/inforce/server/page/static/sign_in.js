// A redirect keeps the fragment of the request, so a link to an item still leads there after signing in.
const form = document.querySelector("form");
form.addEventListener("submit", () => (form.action = `/signin${location.hash}`));
