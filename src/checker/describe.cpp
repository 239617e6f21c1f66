// The findings in words. Nothing here decides anything: it lays out what the rules returned.
#include <algorithm>

#include "reading.hpp"

namespace lovasz::checker {
namespace {

constexpr std::size_t most_shown = 32;

/// Users' text, without the characters that a terminal would obey: C0 and C1 controls, and DEL.
std::string printable(const std::string& name) {
  std::string shown;
  for (const unsigned char c : name) {
    if (c >= 0x80 && c < 0xa0 && shown.ends_with('\xc2')) {
      shown.pop_back();
    } else if (c >= 0x20 && c != 0x7f) {
      shown += static_cast<char>(c);
    }
  }
  return shown;
}

std::string on_one_line(const Json& value) {
  if (value.is_string()) return printable(as_text(value));
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  if (!value.is_structured()) return value.dump();
  if (value.empty()) return "none";
  // A row of a table starts with what it is about.
  const std::string subject = value.contains("label") ? "label" : "report";
  std::string line = value.contains(subject) ? subject + ": " + on_one_line(value[subject]) : "";
  std::size_t count = 0;
  for (const auto& entry : value.items()) {
    if (entry.key() == subject) continue;
    if (!line.empty()) line += ", ";
    if (count++ == most_shown) return join(line, "and ", value.size() - most_shown, " more");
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
      lay_out(out, indent + "  ", as_text(entry.value().at("name")), result);
    } else {
      out << indent << "  " << on_one_line(entry.value()) << "\n";
    }
  }
}

std::string calibration_verdict(const Json& finding) {
  const bool calibrated = finding.at("calibrated");
  const std::string loss = join("calibrated for the ", as_text(finding.at("target")), " loss");
  if (finding.at("link") == "any") return join(calibrated ? "Some" : "No", " link is ", loss, ".");
  const std::string link =
      join("The ", finding.at("tight") == true ? "tightened " : "", "link ", as_text(finding.at("link")), " is ");
  if (!calibrated) return join(link, "not ", loss, ".");
  const Json& regret = finding.at("regret");
  return join(link, loss, ", with regret constant ", regret.contains("lower") ? "exactly " : "at most ",
              as_text(regret.at("upper")), ".");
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
  const Json& results = finding.at("results");
  const auto held = std::count_if(results.begin(), results.end(), [](const Json& r) { return r.at("holds") == true; });
  return join("Results of the paper, for k up to ", finding.at("k"), ": ", held, " proved, ", results.size() - held,
              " refuted.");
}

}  // namespace

std::string describe(const Json& findings) {
  std::ostringstream out;
  out << "The certificate is valid.\n";
  if (const Json* function = find(findings, "function")) {
    out << "\nFunction, on k = " << function->at("k") << " elements: " << as_text(function->at("description")) << "\n";
    for (const auto& [key, value] : as_object(*function)) {
      if (value.is_structured()) lay_out(out, "  ", key, value);
    }
    if (const Json* elements = find(findings, "elements")) lay_out(out, "  ", "elements", *elements);
  }
  int number = 0;
  for (const Json& finding : findings.at("claims")) {
    out << "\nClaim " << ++number << " (" << as_text(finding.at("kind")) << "). " << verdict(finding) << "\n";
    for (const auto& [key, value] : as_object(finding)) {
      if (key != "kind" && key != "lemmas") lay_out(out, "  ", key, value);
    }
    if (const Json* lemmas = find(finding, "lemmas")) lay_out(out, "  ", "lemmas", *lemmas);
  }
  return out.str();
}

}  // namespace lovasz::checker
