// The findings in words. Nothing here decides anything: it lays out what the rules returned.
#include <algorithm>
#include <array>

#include "core/reading.hpp"
#include "lean.hpp"
#include "surrogate.hpp"

namespace lovasz::checker {
namespace {

constexpr std::size_t most_shown = 64;
/// Ranges of characters, in UTF-8, which sorts as they do.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> controls{{{"\xC2\x80", "\xC2\x9F"},
                                                                                 {"\xD8\x9C", "\xD8\x9C"},
                                                                                 {"\xE2\x80\x8E", "\xE2\x80\x8F"},
                                                                                 {"\xE2\x80\xA8", "\xE2\x80\xAE"},
                                                                                 {"\xE2\x81\xA6", "\xE2\x81\xA9"}}};

}  // namespace

/// A user's text, in quotes, so that it cannot pass for a verdict. What a terminal would obey is left out: C0 and C1
/// controls, line separators, and the marks that change the direction of writing.
std::string in_quotes(const Json& name) {
  std::string shown;
  for (const char c : as_text(name)) {
    if (static_cast<unsigned char>(c) >= 0x20 && c != 0x7f) shown += c;
    for (const auto& [first, last] : controls) {
      const std::string_view end = std::string_view(shown).substr(shown.size() - std::min(shown.size(), first.size()));
      if (end >= first && end <= last) shown.resize(shown.size() - end.size());
    }
  }
  return Json(shown).dump(-1, ' ', false, Json::error_handler_t::replace);
}

namespace {

std::string all_in_quotes(const Json& names) {
  std::string list;
  for (const Json& name : names) list += (list.empty() ? "" : ", ") + in_quotes(name);
  return list;
}

std::string on_one_line(const Json& value) {
  if (value.is_string()) return as_text(value);
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (!value.is_structured()) return value.dump();
  if (value.empty()) return "none";
  // Part of a distribution or of a score would be a false one.
  if (value.size() > most_shown) return join(value.size(), " entries, which --json gives");
  // A row of a table starts with what it is about.
  const std::string subject = value.contains("label") ? "label" : "report";
  std::string line = value.contains(subject) ? subject + ": " + on_one_line(value[subject]) : "";
  for (const auto& entry : value.items()) {
    if (entry.key() == subject) continue;
    if (!line.empty()) line += ", ";
    if (value.is_object()) line += entry.key() + ": ";
    line += entry.value().is_structured() ? "(" + on_one_line(entry.value()) + ")" : on_one_line(entry.value());
  }
  return line;
}

void lay_out(std::ostream& out, const std::string& indent, std::string key, const Json& value) {
  const bool is_rules = key == "rules";
  const bool nested =
      value.is_structured() && std::any_of(value.begin(), value.end(), std::mem_fn(&Json::is_structured));
  std::ranges::replace(key, '_', ' ');
  out << indent << key << ":" << (nested || is_rules ? "" : " " + on_one_line(value)) << "\n";
  if (!nested && !is_rules) return;
  std::size_t count = 0;
  for (const auto& entry : value.items()) {
    if (count++ == most_shown && !is_rules) {
      out << indent << "  and " << value.size() - most_shown << " more\n";
      return;
    }
    if (value.is_object()) {
      lay_out(out, indent + "  ", entry.key(), entry.value());
    } else if (key == "numbers") {
      lay_out(out, indent + "  ", as_text(entry.value().at("name")), entry.value().at("value"));
    } else if (key == "results") {
      Json result = entry.value();
      result.erase("name");
      result.erase("applies");
      if (!entry.value().value("applies", true)) result["holds"] = "not for this f, which depends on the label";
      lay_out(out, indent + "  ", as_text(entry.value().at("name")), result);
    } else {
      out << indent << "  " << on_one_line(entry.value()) << "\n";
    }
  }
}

std::string calibration_verdict(const Json& finding) {
  const bool calibrated = finding.at("calibrated");
  const std::string loss = join("calibrated for the ", as_text(finding.at("target")), " loss",
                                finding.contains("given") ? ", given that " + as_text(finding["given"]) : "");
  const std::string& name = as_text(finding.at("link"));
  if (name == "any") return join(calibrated ? "Some" : "No", " link is ", loss, ".");
  const std::string link = join("The ", finding.at("tight") == true ? "tightened " : "",
                                name == "rules" ? "link given by these rules" : name + " link",
                                finding.contains("epsilon") ? join(" (ε = ", as_text(finding["epsilon"]), ")") : "");
  const Json* witness = find(finding, calibrated ? "attained" : "counterexample");
  const bool ties = witness != nullptr && (witness->at("ties") == true || name == "envelope");
  if (!calibrated) {
    return join(
        link, " is not ", loss, ties ? ", for one way of breaking ties." : ".",
        finding.contains("worst_regret") ? join(" Its worst regret is ", as_text(finding["worst_regret"]), ".") : "");
  }
  const Json& regret = finding.at("regret");
  return join(link, " is ", loss, ", with regret constant ", regret.contains("lower") ? "exactly " : "at most ",
              as_text(regret.at("upper")), ties ? " for the worst way of breaking ties." : ".",
              finding.contains("best") ? " No link has a smaller one." : "");
}

std::string paper_verdict(const Json& finding) {
  const Json& results = finding.at("results");
  const auto count = [&](const char* flag) {
    return std::count_if(results.begin(), results.end(), [&](const Json& result) { return !result.value(flag, true); });
  };
  std::string line =
      join("Results of the paper, for k up to ", finding.at("k"), ", assuming ",
           finding.at("assumes").empty() ? "only that f of the empty set is 0" : on_one_line(finding["assumes"]), ": ",
           results.size() - count("holds"), " proved.");
  if (count("holds") > 0)
    line += join(" Failing as altered, which contradicts nothing in the paper: ", count("holds"), ".");
  if (count("applies") > 0) line += join(" Not about this f, which depends on the label: ", count("applies"), ".");
  return line;
}

/// What the checker worked out by itself for a claim, from f and the certificate's witnesses.
std::string computed(const Json& finding) {
  const Json& kind = finding.at("kind");
  const Json method = finding.value("method", Json());
  std::string shape = "f's elemental inequalities";
  if (kind == "paper") return "each identity and inequality counted under \"checked\", and each example";
  if (kind == "classify") return shape;
  if (kind == "certify")
    return shape + (finding["embedding"]["cases"] == "0" ? "" : ", and both losses at every report and label");
  if (kind == "reports")
    return shape + (method == "rule" ? ", and the rule for each set of abstentions" : ", and each report's witness");
  if (kind == "solve") return shape + ", and the risks that decide each optimum";
  if (kind == "regions") return shape + ", and the counts from the risks that decide them";
  std::string work = shape;
  if (finding.at("tight") == true) work += "; the replacement of each redundant report";
  if (finding.contains("choices")) work += "; the evidence for each choice";
  if (finding.value("obligations", "0") != "0")
    work += join("; the link's cells, and their ", as_text(finding["obligations"]), " obligations");
  if (finding.contains("best")) work += "; each report's regret at the distributions under best";
  if (finding.contains("attained") || finding.contains("counterexample")) work += "; each risk of the witness";
  return work;
}

std::string verdict(const Json& finding) {
  const Json& kind = finding.at("kind");
  if (kind == "classify") {
    if (finding.at("polymatroid") == false) return "f is not a polymatroid.";
    return join("f is a polymatroid, and is ", finding.at("modular") == true ? "modular." : "not modular.");
  }
  if (kind == "certify") return "The Lovász hinge embeds the structured abstain loss.";
  if (kind == "reports") return join("Essential classes of reports: ", as_text(finding.at("essential_count")), ".");
  if (kind == "solve") return join("The least abstain risk is ", as_text(finding.at("abstain").at("risk")), ".");
  if (kind == "regions") return join("Linearity regions of the expected hinge: ", as_text(finding.at("count")), ".");
  if (kind == "calibrate") return calibration_verdict(finding);
  return paper_verdict(finding);
}

void describe_hinge(std::ostream& out, const Json& findings) {
  if (const Json* function = find(findings, "function")) {
    out << "\nFunction, on k = " << function->at("k") << " elements: " << as_text(function->at("description")) << "\n";
    for (const auto& [key, value] : as_object(*function)) {
      if (value.is_structured()) lay_out(out, "  ", key, value);
    }
    if (const Json* elements = find(findings, "elements")) out << "  elements: " << all_in_quotes(*elements) << "\n";
  }
  int number = 0;
  for (const Json& finding : findings.at("claims")) {
    out << "\nClaim " << ++number << " (" << as_text(finding.at("kind")) << "). " << verdict(finding) << "\n";
    for (const auto& [key, value] : as_object(finding)) {
      // `modular` means a modular polymatroid, and says nothing of any other f.
      const bool idle = key == "modular" && finding.at("polymatroid") == false;
      if (key != "kind" && key != "lemmas" && !idle) lay_out(out, "  ", key, value);
    }
    out << "  Computed: " << computed(finding) << ". Cited from proofs/: " << on_one_line(finding.at("lemmas")) << ".\n"
        << machine_checked_lines(finding["lemmas"]);
  }
}

}  // namespace

std::string describe(const Json& findings) {
  std::ostringstream out;
  out << "The certificate is valid.\n";
  (findings.contains("surrogate") ? describe_surrogate : describe_hinge)(out, findings);
  if (const Json* ignored = find(findings, "ignored")) out << "\nIgnored keys: " << all_in_quotes(*ignored) << "\n";
  return out.str();
}

}  // namespace lovasz::checker
