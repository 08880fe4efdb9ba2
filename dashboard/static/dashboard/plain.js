// Makes the menus work in a page's HTML: until Dash takes over, and in a downloaded website.
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.dataset.goes) location.assign(target.value);
});
