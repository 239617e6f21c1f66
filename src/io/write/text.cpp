// The small parts of text for people.
#include "lovasz/io/write/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

namespace lovasz {
namespace {

/// In characters, not bytes: continuation bytes of UTF-8 take no room.
std::size_t text_width(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

}  // namespace

std::string with_decimal(const Rational& x) {
  return x.get_den() == 1 ? x.get_str() : fmt::format("{} ({})", x.get_str(), decimal(x));
}

std::string point_text(const Score& point) { return fmt::format("({})", fmt::join(point, ", ")); }

std::string sum_text(const Summands& terms) {
  std::string text;
  for (const auto& [coefficient, name] : terms) {
    if (coefficient == 0) continue;
    const Rational size = abs(coefficient);
    text += text.empty() ? (coefficient < 0 ? "-" : "") : (coefficient < 0 ? " - " : " + ");
    text += name.empty() ? size.get_str() : size == 1 ? name : fmt::format("{}*{}", size, name);
  }
  return text.empty() ? "0" : text;
}

std::string counted(const Rational& count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  // Ranges of characters, in UTF-8, which sorts as they do.
  using namespace std::string_view_literals;
  constexpr std::array controls{std::pair{"\x00"sv, "\x1F"sv},
                                std::pair{"\x7F"sv, "\x7F"sv},
                                std::pair{"\xC2\x80"sv, "\xC2\x9F"sv},
                                std::pair{"\xD8\x9C"sv, "\xD8\x9C"sv},
                                std::pair{"\xE2\x80\x8E"sv, "\xE2\x80\x8F"sv},
                                std::pair{"\xE2\x80\xA8"sv, "\xE2\x80\xAE"sv},
                                std::pair{"\xE2\x81\xA6"sv, "\xE2\x81\xA9"sv}};
  std::string safe;
  while (!text.empty()) {
    const auto* const control = std::ranges::find_if(controls, [&](const auto& range) {
      const std::string_view start = text.substr(0, range.first.size());
      return start >= range.first && start <= range.second;
    });
    safe += control == controls.end() ? text.front() : ' ';
    text.remove_prefix(control == controls.end() ? 1 : control->first.size());
  }
  return safe;
}

std::string in_quotes(std::string_view name) {
  std::ostringstream out;
  out << std::quoted(printable(name));
  return out.str();
}

std::string in_quotes(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + in_quotes(name);
  return list;
}

void Alignment::fit(const std::vector<std::string>& row) {
  widths_.resize(std::max(widths_.size(), row.size()));
  for (std::size_t i = 0; i < row.size(); ++i) widths_[i] = std::max(widths_[i], text_width(row[i]));
}

std::string Alignment::line(const std::vector<std::string>& row) const {
  std::string text;
  for (std::size_t i = 0; i < row.size(); ++i)
    text += "  " + row[i] + std::string(widths_[i] - text_width(row[i]), ' ');
  text.erase(text.find_last_not_of(' ') + 1);
  return text + '\n';
}

std::string aligned(const std::vector<std::vector<std::string>>& rows) {
  Alignment alignment;
  for (const auto& row : rows) alignment.fit(row);
  std::string text;
  for (const auto& row : rows) text += alignment.line(row);
  return text;
}

}  // namespace lovasz
