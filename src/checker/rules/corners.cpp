// An embedding that is proved at the corners of the target's least risk, with no need of the surrogate's chambers
// (lemma `corners`).
//
// Some reports have scores at which the surrogate has their losses. So the surrogate's least risk is nowhere above
// theirs. At each corner of their least risk, a mean of the surrogate's pieces is a constant, and no score can have a
// lower risk than that constant. Both least risks are concave, so meeting at the corners makes them equal.
#include <algorithm>
#include <unordered_map>

#include "core/cone.hpp"
#include "dimension.hpp"

namespace lovasz::checker {
namespace {

/// For each label, its pieces: the constant, and then a slope for each coordinate.
using Pieces = std::vector<std::vector<Scaled>>;

Pieces as_pieces(const Json& value, const Target& target, Work& work) {
  Pieces pieces;
  const Json::array_t& lists = as_array(value, target.labels.size());
  require(std::ranges::none_of(lists, [](const Json& list) { return as_array(list).empty(); }), "a label has no piece");
  const std::size_t width = as_array(lists[0][0]).size();
  require(width >= 2, "a piece needs a constant, and at least one slope");
  for (const Json& list : lists) {
    pieces.emplace_back();
    for (const Json& piece : list) pieces.back().push_back(as_point(piece, width, work));
  }
  return pieces;
}

/// The losses of the reports that have points, which must be the surrogate's there.
std::vector<Scaled> embedded_rows(const Json& points, const Pieces& pieces, const Target& target, Work& work) {
  const std::size_t dimension = pieces[0][0].numerators.size() - 1;
  std::vector<Scaled> rows;
  for (const auto& [report, point] : entries_of(points)) {
    Scaled lifted = as_point(point, dimension, work);
    lifted.numerators.insert(lifted.numerators.begin(), lifted.denominator);
    const Scaled& row = rows.emplace_back(target.row(target.reports.index(report)));
    for (std::size_t y = 0; y < pieces.size(); ++y) {
      std::vector<Rational> values;
      for (const Scaled& piece : pieces[y]) {
        work.spend(64 + dimension, piece.bits() + lifted.bits());
        values.push_back(risk(piece, lifted));
      }
      require(std::ranges::max(values) == row[y], "the surrogate does not have the losses of ", shown(report),
              " at its point");
    }
  }
  require(!rows.empty(), "no report has a point");
  return rows;
}

struct Corner {
  /// In lowest terms.
  Scaled p;
  Rational least_risk;
};

/// The vertices of the polyhedron of pairs (p, z) in which z is at most each row's risk at p. The cone's coordinates
/// are the total weight, the weights of all labels but the first, and z.
std::vector<Corner> corners_of(std::vector<Scaled> rows, Work& work) {
  const std::size_t labels = rows[0].numerators.size();
  limit(labels + rows.size() < Cone::most_cuts, Cone::most_cuts - 1, " labels and points together");
  Cone below(labels);
  const auto cut = [&](Integers on_labels, const Integer& on_z) {
    for (std::size_t y = 1; y < labels; ++y) on_labels[y] = on_labels[y] - on_labels[0];
    on_labels.push_back(on_z);
    below = below.cut(on_labels, work);
  };
  for (const Integers& weight : unit_vectors(labels)) cut(weight, 0);
  // The order changes only the time. With the cautious reports first, there are few vertices on the way.
  std::ranges::stable_sort(rows, {},
                           [](const Scaled& row) { return ratio(std::ranges::max(row.numerators), row.denominator); });
  for (const Scaled& row : rows) cut(row.numerators, 0 - row.denominator);

  std::vector<Corner> corners;
  for (const auto& vertex : below.rays()) {
    if (!vertex->is_point()) continue;
    Scaled p{{vertex->x.begin(), vertex->x.end() - 1}, vertex->x[0]};
    for (std::size_t y = 1; y < labels; ++y) p.numerators[0] = p.numerators[0] - p.numerators[y];
    corners.push_back({lowest_terms(std::move(p)), ratio(vertex->x.back(), vertex->x[0])});
  }
  return corners;
}

/// Each label's loss is at least any mixture of its pieces. So if the mean of those mixtures at p is a constant, no
/// score has a lower risk.
void check_balance(const Json& mixtures, const Corner& corner, const Pieces& pieces, const Target& target, Work& work) {
  const std::size_t width = pieces[0][0].numerators.size();
  Scaled mean{Integers(width)};
  for (std::size_t y = 0; y < pieces.size(); ++y) {
    if (corner.p[y] == 0) continue;
    Rational total;
    for (const Json& term : as_array(field(mixtures, target.labels[y].c_str()))) {
      const Scaled& piece = pieces[y][as_integer(as_array(term, 2)[0], 0, std::ssize(pieces[y]) - 1)];
      const Rational weight = as_positive(term[1]);
      work.spend(64 * width, mean.bits() + piece.bits() + bits(weight) + corner.p.bits());
      mean = lowest_terms(mean.add(corner.p[y] * weight, piece));
      total += weight;
    }
    require(total == 1, "the weights of a label's pieces do not add up to 1");
  }
  require(
      std::all_of(mean.numerators.begin() + 1, mean.numerators.end(), [](const Integer& slope) { return slope == 0; }),
      "the slopes do not cancel");
  require(mean[0] == corner.least_risk, "the pieces do not show the least risk ", corner.least_risk);
}

/// In the form of any other surrogate, with one maximum for each label.
Json as_formulas(const Pieces& pieces, const Target& target) {
  const std::size_t dimension = pieces[0][0].numerators.size() - 1;
  Json surrogate = {{"dimension", dimension}, {"labels", target.labels.list()}, {"domain", Json::array()}};
  for (const std::vector<Scaled>& of_label : pieces) {
    Json arguments = Json::array();
    for (const Scaled& piece : of_label) {
      Json& sum = arguments.emplace_back(Json::object());
      for (std::size_t i = 0; i <= dimension; ++i) {
        if (piece[i] != 0) sum[i == 0 ? "1" : join("u", i)] = text(piece[i]);
      }
    }
    surrogate["tops"].push_back(Json::array({1, std::move(arguments)}));
    surrogate["losses"].push_back({{join("t", surrogate["tops"].size()), "1"}});
  }
  return surrogate;
}

}  // namespace

Json check_by_corners(const Json& embedding, const Target& target, Work& work) {
  limit(target.labels.size() <= 64, "64 labels in an embedding by its corners");
  const Pieces pieces = within("pieces", [&] { return as_pieces(field(embedding, "pieces"), target, work); });
  std::vector<Scaled> rows =
      within("points", [&] { return embedded_rows(field(embedding, "points"), pieces, target, work); });
  std::unordered_map<Scaled, const Json*, IntegersHash> listed;
  for (const Json& entry : as_array(field(embedding, "corners")))
    listed[lowest_terms(target.labels.distribution(field(entry, "distribution"), work))] = &entry;

  for (const Corner& corner : corners_of(std::move(rows), work)) {
    within(join("the corner ", written(corner.p).dump()), [&] {
      require(risk(target.row(optimal_reports(target, corner.p, work).front()), corner.p) == corner.least_risk,
              "a report that has no point is better than all that have one");
      require(listed.contains(corner.p), "it is not listed");
      check_balance(field(*listed.at(corner.p), "mixtures"), corner, pieces, target, work);
    });
  }
  return as_formulas(pieces, target);
}

}  // namespace lovasz::checker
