// Numbers as basketql.common.wording says them.

const ENGLISH = new Intl.NumberFormat("en", { maximumFractionDigits: 20 });

// JavaScript rounds an exact half up, and Python to the even digit. `exact` has all the number's digits.
const isEvenHalf = (exact, kept) => /^50*$/.test(exact.slice(kept)) && exact[kept - 1] % 2 === 0;

function fixed(number, decimals) {
  const exact = number.toFixed(80), kept = exact.indexOf(".") + decimals;
  return (isEvenHalf(exact.replace(".", ""), kept) ? number * (1 - 1e-15) : number).toFixed(decimals);
}

function rounded(number, count) {
  const exact = Math.abs(number).toExponential(80).split("e")[0].replace(".", "");
  return Number((isEvenHalf(exact, count) ? number * (1 - 1e-15) : number).toPrecision(count));
}

const whole = (number) => ENGLISH.format(Number.isInteger(number) ? number : Number(fixed(number, 0)));
const digits = (number, count = 2) => Math.abs(number) >= 10 ** (count - 1) ? whole(number) : ENGLISH.format(rounded(number, count));
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const joined = (words) => [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");

function percent(share) {
  let count = 2;
  while (share < 1 && rounded(share * 100, count) === 100) count++;
  return `${ENGLISH.format(rounded(share * 100, count))}%`;
}
