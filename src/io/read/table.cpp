// A table's rows, held to its layout, and read as numbers or as labels.
#include "table.hpp"

#include <algorithm>
#include <utility>

#include "array_rows.hpp"
#include "layout.hpp"
#include "lovasz/base/errors.hpp"
#include "numbers.hpp"
#include "words.hpp"

namespace lovasz {
namespace {

/// 1, 0 or -1, as the cell has it.
int written_label(const Table& table, const Row& row, int coordinate) {
  const std::string cell = row.bytes.empty() ? table.cell(row, coordinate) : table.number(row, coordinate).get_str();
  if (cell.size() == 1 && (cell[0] == '0' || cell[0] == '1')) return cell[0] - '0';
  const std::string word = read::lower_case(cell);
  if (word == "true") return 1;
  if (word == "false") return 0;
  if (word == "-1") return -1;
  if (read::is_value(cell)) {
    const Rational value = table.number(row, coordinate);
    if (value == 0 || abs(value) == 1) return sgn(value);
  }
  throw BadInput("{}: {} is not a label; a label is 0/1, -1/1 or true/false, and `columns` picks the columns of labels",
                 table.place(row, coordinate), cell.empty() ? "an empty cell" : read::cited(cell));
}

}  // namespace

struct Table::State {
  std::variant<read::Rows, read::ArrayRows> rows;
  read::Layout layout;
  std::vector<int> columns;  ///< Of each coordinate.
  std::vector<std::string> names;
  std::vector<IdColumn> ids = {};
  std::optional<int> coordinate_like_ids = {};  ///< Its column.
  bool below_a_row = false;                     ///< Of data, or the header.

  const read::ArrayRows* array() const { return std::get_if<read::ArrayRows>(&rows); }
  Rational number(read::Numbers& numbers, const Row& row, int coordinate) const {
    if (array() != nullptr) return array()->number(row, columns[coordinate]);
    return at_place([&] { return place(row, columns[coordinate]); },
                    [&] { return numbers(layout.mark.with_point(row.cells[columns[coordinate]])); });
  }
  std::string place(const Row& row, int column) const {
    if (array() != nullptr) return array()->place(row, column);
    return fmt::format("{}:{}:{}", std::get<read::Rows>(rows).file(), row.line, column + 1);
  }
};

Table::Table(Source source, const TableOptions& options)
    : state_(std::make_unique<State>(State{read::Rows(std::move(source)), {}, {}, {}})) {
  state_->layout = read::read_layout(std::get<read::Rows>(state_->rows), options.header);
  state_->columns = at_place(file(), [&] { return read::pick_columns(state_->layout, options.columns); });
  for (IdColumn& id : read::id_columns(state_->layout, std::get<read::Rows>(state_->rows).ahead())) {
    if (std::ranges::count(columns(), id.column) == 0) {
      state_->ids.push_back(std::move(id));
    } else if (id.unlike_data && !options.columns) {
      state_->coordinate_like_ids = id.column;
    }
  }
  if (options.columns) state_->layout.blank.clear();
  const std::optional<Row>& header = state_->layout.header;
  if (!header) return;
  state_->below_a_row = true;
  for (int i = 0; i < k(); ++i) state_->names.push_back(cell(*header, i));
  at_place(fmt::format("{}:{}", file(), header->line), [&] { return read::Names(names()); });
}

Table::Table(const Data& data, const TableOptions& options) {
  if (const auto* path = std::get_if<std::string>(&data)) {
    *this = Table(Source(*path), options);
    return;
  }
  state_ = std::make_unique<State>(State{read::ArrayRows(std::get<Array>(data)), {}, {}, {}});
  state_->layout.width = state_->array()->width();
  state_->columns = at_place(file(), [&] { return read::pick_columns(state_->layout, options.columns); });
}

std::optional<ArrayShape> Table::shape() const {
  return state_->array() != nullptr ? std::optional(state_->array()->shape()) : std::nullopt;
}

ArrayShape Table::row_shape() const {
  const ArrayShape whole = shape().value_or(ArrayShape());
  return whole.empty() || k() < width() ? ArrayShape{columns().size()} : ArrayShape(whole.begin() + 1, whole.end());
}

Table::Table(Table&&) noexcept = default;
Table& Table::operator=(Table&&) noexcept = default;
Table::~Table() = default;

const std::string& Table::file() const {
  return std::visit([](const auto& rows) -> const std::string& { return rows.file(); }, state_->rows);
}
int Table::k() const { return static_cast<int>(state_->columns.size()); }
const std::vector<std::string>& Table::names() const { return state_->names; }

int Table::width() const { return static_cast<int>(state_->layout.width); }
const std::vector<int>& Table::columns() const { return state_->columns; }
const std::vector<IdColumn>& Table::ids() const { return state_->ids; }

bool Table::is_whole() const {
  const auto others = std::ranges::count(ids(), true, &IdColumn::unlike_data) + std::ssize(state_->layout.blank);
  return k() + others == width();
}

void Table::refuse_ids_as_data() const {
  if (!state_->coordinate_like_ids) return;
  throw BadInput("{}: column {} looks like ids; say with `columns` which of the columns 1-{} to read", file(),
                 *state_->coordinate_like_ids + 1, width());
}

bool Table::starts_like(const Table& other) const {
  const auto* mine = std::get_if<read::Rows>(&state_->rows);
  const auto* theirs = std::get_if<read::Rows>(&other.state_->rows);
  if (mine == nullptr || theirs == nullptr) return file() == other.file();
  return std::ranges::equal(mine->ahead(), theirs->ahead(), {}, &Row::cells, &Row::cells);
}

void Table::rename(std::vector<std::string> names) { state_->names = std::move(names); }

void Table::match(int other_k, const std::vector<std::string>& other_names, std::string_view other) {
  if (k() != other_k) {
    throw BadInput("{} has {} columns, and {} has k = {}; `columns` picks columns", file(), k(), other, other_k);
  }
  if (names().empty() || other_names.empty()) return;

  const read::Names own(names());
  std::vector<int> columns;
  std::vector<std::string> matched;
  std::vector<bool> taken(k());
  for (const std::string& name : other_names) {
    const std::optional<int> i = own.find(name);
    if (!i || taken[*i]) {
      // Coordinates that are merely numbered in order have no names to go by.
      if (read::counts_up(names()) || read::counts_up(other_names)) return;
      throw BadInput("{} has {}, but the columns of {} are {}; names on both sides must be the same", other,
                     read::cited(name), file(), read::listed(names()));
    }
    taken[*i] = true;
    columns.push_back(state_->columns[*i]);
    matched.push_back(names()[*i]);
  }
  state_->columns = std::move(columns);
  state_->names = std::move(matched);
}

std::optional<Row> Table::next() {
  std::optional<Row> row = std::visit([](auto& rows) { return rows.next(); }, state_->rows);
  if (!row || state_->array() != nullptr) return row;
  const read::Layout& layout = state_->layout;
  const bool blank_counts = std::exchange(state_->below_a_row, true) && layout.blank_line_is_missing;
  if (const std::size_t line = std::max(row->empty_row_above, blank_counts ? row->blank_line_above : 0)) {
    throw BadInput("{}:{}: this row has no values, and to skip it would shift the rows below; fill it or remove it",
                   file(), line);
  }
  if (row->cells.size() < layout.width || read::filled_width(*row) > layout.width) {
    throw BadInput("{}:{}: the table has {} columns, and this row has {}", file(), row->line, layout.width,
                   read::filled_width(*row));
  }
  for (const int column : layout.blank) {
    if (row->cells[column].empty()) continue;
    throw BadInput("{}: this column has no name, and is empty in the first rows", state_->place(*row, column));
  }
  return row;
}

const std::string& Table::cell(const Row& row, int coordinate) const { return row.cells[state_->columns[coordinate]]; }

std::string Table::place(const Row& row, int coordinate) const {
  return state_->place(row, state_->columns[coordinate]);
}

Rational Table::number(const Row& row, int coordinate) const {
  read::Numbers reader;
  return state_->number(reader, row, coordinate);
}

Score Table::numbers(const Row& row) const {
  read::Numbers reader;
  Score u;
  u.reserve(k());
  for (int i = 0; i < k(); ++i) u.push_back(state_->number(reader, row, i));
  return u;
}

int LabelReader::sign(const Row& row, int coordinate) {
  const int written = written_label(table_, row, coordinate);
  if (written == 1) return 1;
  std::string& first_of_its_kind = written == 0 ? first_zero_ : first_minus_one_;
  if (first_of_its_kind.empty()) first_of_its_kind = table_.place(row, coordinate);
  if (!first_zero_.empty() && !first_minus_one_.empty()) {
    throw BadInput("{} has -1 and {} has 0; with both, 0 could be a missing label, so use only one of them",
                   first_minus_one_, first_zero_);
  }
  return -1;
}

std::optional<Label> LabelReader::next() {
  const std::optional<Row> row = table_.next();
  return row ? std::optional(label(*row)) : std::nullopt;
}

Label LabelReader::label(const Row& row) {
  Label y(table_.k(), 1);
  for (int i = 0; i < y.k(); ++i) y.set(i, sign(row, i));
  return y;
}

Distribution empirical_distribution(LabelReader& labels) {
  Weights counts;
  while (std::optional<Label> y = labels.next()) ++counts[std::move(*y)];
  return Distribution(std::move(counts));
}

}  // namespace lovasz
