// Gives the line to paste the heights that its preview needs, on a phone and on a laptop.

// For a clock, or a name that wraps in another font.
const SPARE = 24;

// The page has loaded only once its preview has.
addEventListener("load", () => {
  const preview = document.querySelector("iframe");
  const line = document.querySelector("input");
  const embed = preview?.contentDocument?.querySelector(".embed");
  if (!preview || !line || !embed) return;
  const [narrow, ...wider] = ["340", "680", "1280"].map((width) => {
    preview.width = width;
    preview.getBoundingClientRect(); // lays it out at that width
    return embed.scrollHeight + SPARE;
  });
  const wide = Math.max(...wider);
  // One line can hold no media query. This steps from one height to the other at 720 pixels.
  const height = `clamp(${wide}px,(720px - 100vw)*999,${narrow}px)`;
  preview.width = "100%";
  preview.style.height = height;
  line.value = line.value.replace(
    /height="\d+" style="/,
    `height="${wide}" style="height:${height};`,
  );
});
