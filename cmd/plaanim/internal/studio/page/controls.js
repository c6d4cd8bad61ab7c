const byId = id => document.getElementById(id);

// make returns an element. Its text is only ever set as text.
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);
const fill = (text, slots) => text.replace(/\{(\w+)\}/g, (whole, name) => slots[name] ?? whole);

// What the catalogue has no name for goes by the command's own.
const nameOf = (names, kind, name) => names[`${kind}_${name.toLowerCase().replace(/\W+/g, "_")}`] ?? name;

// put sets a field's text, but leaves the caret alone where that is the text already.
function put(input, text) {
  if (input.value !== text) input.value = text;
}

// Each kind of control adds itself to a box, calls change with the value as it
// would be typed, and returns the function that shows a value and the choices that apply.
const controlKinds = {
  toggle(box, flag, change) {
    const input = make("input", { id: flag.id, type: "checkbox", onchange: () => change(input.checked ? "true" : "") });
    box.append(input);
    return value => input.checked = value === "true";
  },

  menu(box, flag, change, words) {
    const select = make("select", { id: flag.id, onchange: () => change(select.value) });
    select.append(new Option(flag.plain ? fill(words.default, { value: flag.named(flag.plain) }) : words.automatic, ""), ...flag.choices.map(choice => new Option(flag.named(choice), choice)));
    box.append(select);
    return (value, choices) => {
      for (const option of select.options) option.hidden = option.disabled = ![value, "", ...choices].includes(option.value);
      select.value = value;
    };
  },

  chips(box, flag, change) {
    let chosen;
    const toggle = choice => change((chosen.includes(choice) ? chosen.filter(c => c !== choice) : [...chosen, choice]).join(","));
    const chips = flag.choices.map(value => make("button", { value, onclick: () => toggle(value) }, flag.named(value)));
    box.append(make("div", { id: flag.id, className: "chips small", role: "group", ariaLabel: flag.label }, ...chips));
    return (value, choices) => {
      chosen = (value || flag.plain).split(",").filter(choice => flag.choices.includes(choice));
      for (const chip of chips) {
        press(chip, chosen.includes(chip.value));
        chip.hidden = !choices.includes(chip.value) && !chosen.includes(chip.value);
      }
    };
  },

  lines(box, flag, change) {
    const input = make("textarea", { id: flag.id, rows: 2, spellcheck: false, oninput: () => change(input.value) });
    box.append(input);
    return value => put(input, value);
  },

  text(box, flag, change, words, upload) {
    const input = make("input", { id: flag.id, placeholder: flag.plain || (flag.default ? words.automatic : ""), spellcheck: false, autocomplete: "off" });
    input.oninput = event => event.isComposing || change(input.value);
    input.addEventListener("compositionend", () => change(input.value));
    box.append(input);
    if (flag.choices) {
      input.setAttribute("list", `${flag.id}-choices`);
      box.append(make("datalist", { id: `${flag.id}-choices` }, ...flag.choices.map(choice => new Option(choice))));
    }
    if (flag.file) {
      const picker = make("input", { type: "file", hidden: true, onchange: () => upload(picker, flag.name) });
      box.append(make("button", { onclick: () => picker.click() }, words.open), picker);
    }
    if (!flag.stops) return value => put(input, value);

    const slider = make("input", { type: "range", max: flag.stops.length - 1, ariaLabel: flag.label, oninput: () => change(String(flag.stops[slider.value])) });
    box.prepend(slider);
    return value => {
      put(input, value);
      const number = Number(value || flag.plain || NaN), distance = i => Math.abs(flag.stops[i] - number);
      slider.value = isNaN(number) ? slider.max / 2 : flag.stops.reduce((best, _, i) => distance(i) < distance(best) ? i : best, 0);
      slider.setAttribute("aria-valuetext", value || input.placeholder);
      slider.classList.toggle("unset", !value);
    };
  },
};

// Controls is a field for every flag, made from the command's own table.
class Controls {
  #fields = [];

  constructor(flags, { studio: words, controls: names }, change, upload) {
    const groups = new Map(), featured = [];
    for (const given of flags) {
      const label = nameOf(names, "flag", given.name), named = choice => nameOf(names, "choice", choice);
      // A default that is a sentence stands in the help alone.
      const flag = { ...given, label, named, id: `flag-${given.name}`, plain: given.default.includes(" ") ? "" : given.default };
      const box = make("div", { className: "row" }), refusal = make("p", { className: "refusal", role: "alert" });
      const help = flag.default ? fill(words.help, { help: flag.help, default: flag.default }) : flag.help;
      const field = make("div", { className: `field ${flag.control}`, title: `--${flag.name}: ${help}` },
        make("label", { htmlFor: flag.id }, label), box, make("p", { className: "help", id: `${flag.id}-help` }, make("code", {}, `--${flag.name}`), ` ${help}`), refusal);
      field.dataset.key = flag.name;
      const show = controlKinds[flag.control](box, flag, value => change(flag.name, value), words, upload);
      box.querySelector(`#${flag.id}`).setAttribute("aria-describedby", `${flag.id}-help`);
      this.#fields.push({ flag, field, show });

      if (flag.rank) featured[flag.rank] = field;
      else if (groups.has(flag.group)) groups.get(flag.group).push(field);
      else groups.set(flag.group, [field]);
    }
    byId("featured").replaceChildren(...featured.filter(Boolean));
    byId("groups").replaceChildren(...[...groups].map(([group, fields]) => make("details", {},
      make("summary", {}, nameOf(names, "group", group), make("span", { className: "count" })),
      make("div", { className: "fields" }, ...fields))));
  }

  // show leaves the flags that apply and match the search, and the one that is refused.
  show(settings, applicable, refused) {
    const sought = byId("search").value.trim().toLowerCase();
    for (const { flag, field, show } of this.#fields) {
      const found = flag.rank || `--${flag.name} ${flag.label} ${flag.help}`.toLowerCase().includes(sought);
      field.hidden = !(flag.name in applicable && found) && flag.name !== refused;
      field.classList.toggle("set", flag.name in settings);
      show(settings[flag.name] ?? "", applicable[flag.name] ?? flag.choices);
    }
    for (const group of byId("groups").children) {
      group.hidden = !group.querySelector(".field:not([hidden])");
      group.querySelector(".count").textContent = group.querySelectorAll(".field.set:not([hidden])").length || "";
      if (sought || refused && group.querySelector(`[data-key="${CSS.escape(refused)}"]`)) group.open = true;
    }
  }
}
