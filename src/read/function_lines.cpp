// Each line is split on its own, so that one bad line cannot change how another is read.
#include "lovasz/read/function_lines.hpp"

#include <algorithm>

#include "lovasz/read/place.hpp"
#include "numbers.hpp"
#include "rows.hpp"
#include "sets.hpp"
#include "words.hpp"

namespace lovasz {
namespace {

constexpr std::string_view around_numbers = " \t,;\"[](){}";

/// It starts with a word, and is mostly words.
bool is_title_line(std::string_view text) {
  constexpr std::size_t enough = 1000;
  std::vector<std::string_view> parts = read::split(text.substr(0, enough), around_numbers);
  std::erase(parts, "");
  return parts.empty() ||
         (!read::is_value(parts.front()) && 2 * std::ranges::count_if(parts, read::is_value) <= std::ssize(parts));
}

std::vector<std::string> cells_of_line(const std::string& file, const Line& line) {
  // A list of lists, as a program prints it, has a comma after each.
  std::string_view text = read::trimmed(line.text);
  if (text.ends_with(',')) text.remove_suffix(1);
  const Line bare{line.number, std::string(read::unbracketed(text))};
  read::Splitter splitter(file, read::separator_of(file, {&bare, 1}));
  Row row = splitter.take(bare).value_or(Row{});
  splitter.finish();
  row.cells.resize(read::filled_width(row));
  return std::move(row.cells);
}

}  // namespace

FunctionLines::FunctionLines(Source source, FunctionOptions options)
    : source_(std::move(source)), options_(std::move(options)) {
  at_place(source_.name(), [&] { return read::required_order(options_.order); });
}

std::optional<FunctionLine> FunctionLines::next() {
  while (std::optional<Line> line = source_.next_line()) {
    const std::string_view text = read::trimmed(line->text);
    if (text.find_first_not_of(around_numbers) == std::string_view::npos || text.starts_with('#')) continue;
    if (rows_ > 0 || !is_title_line(text)) return FunctionLine{++rows_, std::move(*line)};
  }
  if (rows_ == 0) throw BadInput("{} has no line of numbers", source_.name());
  return std::nullopt;
}

SetFunction FunctionLines::function(const FunctionLine& row) const {
  const std::vector<std::string> cells = cells_of_line(source_.name(), row.line);
  const std::string place = fmt::format("{}:{}", source_.name(), row.line.number);
  at_place(place, [&] { return read::elements_of_list(cells.size()); });

  read::DecimalMark mark;
  mark.observe(cells);
  read::Numbers numbers(options_.snap);
  std::vector<Rational> values;
  values.reserve(cells.size() + 1);
  for (const std::string& cell : cells) {
    values.push_back(at_place([&] { return fmt::format("{}:{}", place, values.size() + 1); },
                              [&] { return numbers(mark.with_point(cell)); }));
  }
  return SetFunction::table(read::listed_table(std::move(values), read::required_order(options_.order)));
}

}  // namespace lovasz
