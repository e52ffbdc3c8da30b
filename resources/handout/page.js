"use strict";
// Shows and hides the pictures that Watermark Lab drew, and stores the student's answers. It simulates nothing.
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
const one = (selector, within = document) => within.querySelector(selector);
const showOnly = (items, shown) => items.forEach((item) => item.classList.toggle("away", item !== shown));
const markPressed = (buttons, value) => buttons.forEach((button) => button.setAttribute("aria-pressed", button.value === value));

// A browser may refuse storage to a local file. The page still works, but loses the answers when it is closed.
function load(key) {
  try { return JSON.parse(localStorage.getItem("wmlab " + key)); } catch (refused) { return null; }
}
function store(key, value) {
  try { localStorage.setItem("wmlab " + key, JSON.stringify(value)); } catch (refused) { /* See above. */ }
}

function setUpLanguages() {
  const buttons = all(".languages button");
  const choose = (language) => {
    all("body [lang]").forEach((item) => item.classList.toggle("off", language !== "both" && item.lang !== language));
    document.body.classList.toggle("both", language === "both");
    markPressed(buttons, language);
  };
  buttons.forEach((button) => button.addEventListener("click", () => {
    choose(button.value);
    store("language", button.value);
  }));
  const root = document.documentElement;
  const preferences = [root.dataset.language, load("language"), navigator.language.slice(0, 2)];
  choose(preferences.find((language) => buttons.some((button) => button.value === language)) || root.lang);
}

function setUpLesson(main) {
  const isHomework = "homework" in main.dataset;
  const key = (isHomework ? "homework " : "lesson ") + main.dataset.title;
  const progress = load(key) || {page: 0, answers: {}};
  const pages = all(".page");
  const questions = all("section[data-step]").filter((section) => one(".choices, .stop", section));
  const revealed = new Set();

  // An answer to a question that has changed since is ignored.
  const answerTo = (section) => {
    const answer = progress.answers[section.dataset.step];
    return answer && answer.asked === section.dataset.asked ? answer : null;
  };
  const storeAnswer = (section, answer) => {
    progress.answers[section.dataset.step] = answer && {asked: section.dataset.asked, ...answer};
    store(key, progress);
  };

  function showPage(index, choice) {
    progress.page = Math.max(0, Math.min(index, pages.length - 1));
    store(key, progress);
    const page = pages[progress.page];
    const sections = all("section");
    showOnly(pages, page);
    if (page.dataset.right) {
      revealed.add(page);
      showOnly(all(".mark", page), choice && one(choice === page.dataset.right ? ".right" : ".wrong", page));
    }
    one(".place").textContent = sections.indexOf(page.parentElement) + 1 + " / " + sections.length;
    one(".back").disabled = progress.page === 0;
    one(".next").disabled = progress.page === pages.length - 1;
    const counted = questions.map(answerTo).filter((answer) => answer && (isHomework || answer.isRight));
    all(".score output").forEach((score) => { score.textContent = counted.length + " / " + questions.length; });
    scrollTo(0, 0);
  }

  function setUpPrediction(section) {
    const buttons = all(".choices button", section);
    const reveal = one(".reveal", section);
    if (isHomework && answerTo(section)) markPressed(buttons, answerTo(section).choice);
    buttons.forEach((button) => button.addEventListener("click", () => {
      if (!revealed.has(reveal)) storeAnswer(section, {choice: button.value, isRight: !!reveal && button.value === reveal.dataset.right});
      if (reveal) showPage(pages.indexOf(reveal), button.value);
      else markPressed(buttons, button.value);
    }));
  }

  function setUpTask(section) {
    const stops = all(".stop", section);
    const slider = one("input[type=range]", section);
    const field = one("textarea", section);
    showOnly(stops, one(".start", section));
    if (field) {
      if (answerTo(section)) field.value = answerTo(section).value;
      field.addEventListener("input", () => storeAnswer(section, field.value.trim() ? {value: field.value, isTyped: true} : null));
    }
    if (!slider) return;
    slider.addEventListener("input", () => {
      const stop = stops[slider.value];
      const kept = answerTo(section);
      showOnly(stops, stop);
      // Moving the slider does not replace a right answer or a typed one.
      if (stop.matches(".start") || !stop.dataset.value || (kept && (kept.isRight || kept.isTyped))) return;
      storeAnswer(section, {value: stop.dataset.value, isRight: stop.matches(".solved")});
      if (field) field.value = stop.dataset.value;
    });
  }

  function setUpSaving(name) {
    name.value = load("student") || "";
    name.addEventListener("input", () => store("student", name.value));
    one(".save").addEventListener("click", () => {
      const answers = questions.filter(answerTo).map((section) => {
        const {asked, choice, value} = answerTo(section);
        return {step: Number(section.dataset.step), asked, choice, value};
      });
      const file = {version: 1, title: main.dataset.title, student: name.value.trim(), homework: isHomework, answers};
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([JSON.stringify(file, null, 2)], {type: "application/json"}));
      link.download = ["answers", file.student].filter(Boolean).join("-") + ".json";
      link.click();
    });
  }

  questions.forEach((section) => (one(".choices", section) ? setUpPrediction : setUpTask)(section));
  all(".student").forEach(setUpSaving);
  one(".back").addEventListener("click", () => showPage(progress.page - 1));
  one(".next").addEventListener("click", () => showPage(progress.page + 1));
  showPage(progress.page);
}

setUpLanguages();
all("main").forEach(setUpLesson);
