// Starts a new club's form on the browser's own time zone and order of dates.
const { elements } = document.querySelector("form[data-guess-locale]") ?? {};
if (elements) {
  const format = new Intl.DateTimeFormat();
  const zone = format.resolvedOptions().timeZone;
  if ([...elements.time_zone.options].some(({ value }) => value === zone)) elements.time_zone.value = zone;
  // Browsers everywhere are left on American English, so the language alone says little.
  const monthFirst = format.formatToParts()[0].type === "month" && /^(America|US)\//.test(zone);
  if (monthFirst) elements.date_order.value = "month_first";
}
