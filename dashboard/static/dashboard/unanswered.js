// Dash says nothing when a callback fails, which leaves the last answer under the new question.
const notice = /** @type {HTMLElement} */ (document.getElementById("offline"));
const send = window.fetch;

window.fetch = (address, options) => {
  const answer = send(address, options);
  if (String(address).includes("_dash-update-component")) {
    answer.then(
      ({ ok }) => notice.toggleAttribute("hidden", ok),
      () => notice.removeAttribute("hidden"),
    );
  }
  return answer;
};
