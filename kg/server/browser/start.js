// Runs before Neo4j Browser, which reads its style and settings from local storage.
function prepareBrowser(style, pictures) {
  const settings = JSON.parse(localStorage.getItem("neo4j.settings")) ?? {};

  // Once for each version of the style, so that what the user changes afterwards stays.
  if (localStorage.getItem("kg.style") !== JSON.stringify(style)) {
    localStorage.setItem("kg.style", JSON.stringify(style));
    localStorage.setItem("neo4j.grass", JSON.stringify(style));
    Object.assign(settings, { autoComplete: false, maxNeighbours: 20, showWheelZoomInfo: false });
  }

  // Any page can link here, so the address gives only a name, and none that could leave its quotes.
  const fields = new URLSearchParams(location.search);
  const field = Object.keys(pictures).find((each) => fields.has(each)) ?? "sense";
  const { query, name } = pictures[field];
  const asked = /^[^"\\;\r\n]+$/.test(fields.get(field) ?? "") ? fields.get(field) : name;
  const titles = Object.values(pictures).map((picture) => picture.query.split("\n")[0]);
  if ([":play start", ...titles].includes((settings.initCmd ?? ":play start").split("\n")[0])) {
    settings.initCmd = query.replace(`'${name}'`, () => `"${asked}"`);
  }
  localStorage.setItem("neo4j.settings", JSON.stringify(settings));
}
