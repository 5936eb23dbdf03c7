// "Add a line": the usual way to grow a Django formset.
const button = document.querySelector("[data-add-line]");
const template = button.parentElement.querySelector(":scope > template");
const total = button.form.elements[`${button.dataset.addLine}-TOTAL_FORMS`];

button.addEventListener("click", () => {
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
  template.previousElementSibling.querySelector("input[type=text]").focus();
});
