// The pairing page: exchanges the code for a cookie.

import { get, post } from "./api.js";

const code = document.querySelector("#code");
const problem = document.querySelector("#problem");

document.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  problem.textContent = "";
  try {
    await post("session", { code: code.value.replace(/[\s-]/g, "") });
    enter();
  } catch (error) {
    problem.textContent = error.message;
    code.select();
  }
});

function enter() {
  location.replace(`/owner${location.hash}`);
}

// A link on another site arrives without the owner's cookie, even from a device that is paired.
get("session").then(
  ({ role }) => role === "owner" && enter(),
  () => {},
);
