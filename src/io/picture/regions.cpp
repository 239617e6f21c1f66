// The expected hinge on a plane. It is convex, so the pieces that share an affine formula make one convex region.
#include <algorithm>
#include <set>

#include "caption.hpp"
#include "lovasz/base/errors.hpp"
#include "lovasz/base/limits.hpp"
#include "lovasz/base/parallel.hpp"
#include "lovasz/io/write/escape.hpp"
#include "lovasz/io/write/text.hpp"
#include "lovasz/problem/losses.hpp"
#include "slice.hpp"

namespace lovasz {
namespace picture {
namespace {

constexpr svg::Style level_line{.stroke = "#5b7fa3", .width = 0.7, .dashes = "3 2.5"};
constexpr svg::Style optimal_line{.stroke = ink::accent, .width = 5};
constexpr std::string_view optimal_fill = "#e8743b";

using SlicedRegions = std::map<plane::Affine, plane::Polygon>;

SlicedRegions regions_on(const Slice& slice, const SetFunction& f, const Distribution& p) {
  const std::vector<plane::Polygon> pieces = slice.pieces();
  const std::vector<plane::Affine> formulas = parallel_map(pieces.size(), [&](std::size_t i) {
    return pieces[i].interpolate([&](const plane::Point& point) { return hinge_risk(f, slice.score(point), p); });
  });
  std::map<plane::Affine, std::vector<plane::Point>> corners;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    std::ranges::copy(pieces[i].vertices(), std::back_inserter(corners[formulas[i]]));
  }
  SlicedRegions regions;
  for (const auto& [risk, points] : corners) regions.emplace(risk, plane::Polygon(points));
  return regions;
}

/// Where the risk is at most `level`.
plane::Polygon sublevel_set(const SlicedRegions& regions, const Rational& level) {
  std::vector<plane::Point> points;
  for (const auto& [risk, region] : regions) {
    const plane::Polygon part = region.where(-(risk - level));
    points.insert(points.end(), part.vertices().begin(), part.vertices().end());
  }
  return plane::Polygon(points);
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`, which is positive.
Rational round_step(const Rational& rough) {
  Rational power = 1;
  while (power > rough) power /= 10;
  while (power * 10 <= rough) power *= 10;
  for (const int factor : {1, 2, 5}) {
    if (power * factor >= rough) return power * factor;
  }
  return power * 10;
}

/// Round numbers strictly between the least and the greatest risk in the window.
std::vector<Rational> levels_of(const SlicedRegions& regions) {
  std::set<Rational> values;
  for (const auto& [risk, region] : regions) {
    for (const plane::Point& vertex : region.vertices()) values.insert(risk(vertex));
  }
  if (values.size() == 1) return {};
  const Rational step = round_step((*values.rbegin() - *values.begin()) / 13);
  const mpz_class steps_below(Rational(*values.begin() / step));
  std::vector<Rational> levels;
  for (Rational level = step * (steps_below + 1); level < *values.rbegin(); level += step) levels.push_back(level);
  return levels;
}

std::vector<Segment> level_segments(const SlicedRegions& regions, const Rational& level) {
  std::set<std::vector<plane::Point>> ends;
  for (const auto& [risk, region] : regions) ends.insert(region.where(risk - level).where(-(risk - level)).vertices());
  std::vector<Segment> segments;
  for (const std::vector<plane::Point>& pair : ends) {
    if (pair.size() == 2) segments.push_back({pair[0], pair[1]});
  }
  return segments;
}

void draw_relief(Panel& panel, const SlicedRegions& regions, const std::vector<Rational>& levels) {
  const auto count = static_cast<double>(levels.size());
  for (std::size_t i = levels.size(); i-- > 0;) {
    panel.fill(sublevel_set(regions, levels[i]), ink::shade(0.85 * (count - static_cast<double>(i)) / count));
  }
  for (const Rational& level : levels) {
    for (const Segment& segment : level_segments(regions, level)) panel.hairline(segment, level_line);
  }
}

void draw_borders(Panel& panel, const SlicedRegions& regions, const plane::Polygon& optimal) {
  if (optimal.has_area()) panel.fill(optimal, optimal_fill);
  for (const auto& [risk, region] : regions) {
    for (const Patch& patch : patches_of({region})) {
      for (const Segment& segment : patch.outline) panel.border(segment);
    }
  }
  if (optimal.vertices().size() == 2) panel.border({optimal.vertices()[0], optimal.vertices()[1]}, optimal_line);
  if (optimal.vertices().size() == 1) panel.mark(optimal.vertices()[0], {.fill = ink::accent, .stroke = "none"}, 7.5);
}

/// Whether the plane holds any.
bool draw_reports(Panel& panel, const Slice& slice, int k, const std::function<bool(const Report&)>& is_optimal) {
  std::vector<Report> reports = all_reports(k);
  std::erase_if(reports, [&](const Report& v) { return !slice.holds(embed(v)); });
  for (const Report& v : reports) panel.mark(slice.shadow(embed(v)), is_optimal(v) ? ink::accent_dot : ink::dot);
  for (const Report& v : reports) {
    panel.label_point(slice.shadow(embed(v)), with_minus_signs(v.text()),
                      {.size = 12, .bold = is_optimal(v), .monospace = true});
  }
  return !reports.empty();
}

void explain_optimum(Caption& caption, const plane::Polygon& optimal, const Rational& minimum) {
  const std::string value = shortened(with_decimal(minimum));
  const std::string text = fmt::format("optimal scores, of risk {}", value);
  if (optimal.empty()) return caption.note(fmt::format("The least risk, {}, is not reached in this plane.", value));
  if (optimal.has_area()) return caption.area_key(optimal_fill, text);
  if (optimal.vertices().size() == 2) return caption.line_key(optimal_line, text);
  caption.dot_key(ink::accent_dot, text);
}

std::string distribution_text(const Distribution& p) {
  if (p.is_uniform()) return "the uniform distribution";
  if (p.size() > 4) return fmt::format("a distribution on {} labels", p.size());
  std::string text;
  for (const auto& [y, probability] : p) {
    text += fmt::format("{}p({})\u00A0=\u00A0{}", text.empty() ? "" : ", ", with_minus_signs(y.text()),
                        shortened(probability.get_str()));
  }
  return text;
}

Json regions_json(const SlicedRegions& regions) {
  Json list = Json::array();
  for (const auto& [risk, region] : regions) {
    list.push_back({{"offset", risk.constant.get_str()},
                    {"gradient", encode(std::array{risk.x, risk.y})},
                    {"vertices", vertices_json(region)}});
  }
  return list;
}

}  // namespace
}  // namespace picture

void require_plottable(int k) {
  if (k < 2) throw BadInput("k is {}, and a picture needs two coordinates or more", k);
  if (k > limit::plot) throw PastLimit("k is {}, and pictures go up to k = {}; try a smaller k", k, limit::plot);
}

Document plot_regions(const SetFunction& f, const std::string& name, const Distribution& p,
                      const found::Optima::Optimum& optimum, const View& view) {
  using namespace picture;
  require_plottable(f.k());
  const Rational& minimum = optimum.risk;
  const Report first_optimal(optimum.optimal.at(0));
  const Slice slice(view.axes, view.through.value_or(embed(first_optimal)), ratio(7, 4));
  const SlicedRegions regions = regions_on(slice, f, p);
  const std::vector<Rational> levels = levels_of(regions);
  const plane::Polygon optimal = sublevel_set(regions, minimum);

  const std::string title = fmt::format("The expected hinge of {}, at {}.", shortened(name), distribution_text(p));
  SlicePicture picture(slice, title, f.elements);
  Panel& panel = picture.panel;
  draw_relief(panel, regions, levels);
  draw_borders(panel, regions, optimal);
  const bool has_reports =
      draw_reports(panel, slice, f.k(), [&](const Report& v) { return risk(f, OwnLoss::abstain, v, p) == minimum; });
  for (const Rational& level : levels) {
    panel.label_line(level_segments(regions, level), decimal(level, 6), {.size = 10, .colour = "#24476b"});
  }
  picture.axes.draw(picture.canvas);

  const std::string count = counted(regions.size(), "region");
  const Json fields{
      {"minimum", minimum.get_str()}, {"optimal", vertices_json(optimal)}, {"regions", regions_json(regions)}};
  return picture.end(count, fields, [&](Caption& caption) {
    caption.line_key(ink::border, fmt::format("borders of the {} in view", count));
    if (!levels.empty()) caption.line_key(level_line, "level lines; darker is lower");
    if (has_reports) caption.dot_key(ink::dot, "reports, where 0 abstains");
    explain_optimum(caption, optimal, minimum);
  });
}

Document plot_regions(const std::string& name, const piecewise::Window& window,
                      const std::vector<piecewise::FlatCell>& pieces, const found::LeastRisks& optima) {
  using namespace picture;
  SlicePicture picture({window.axes, window.through, window.radius},
                       fmt::format("The affine pieces of the expected loss of {}.", shortened(name)));
  const std::vector<NamedCell> cells = picture.draw_shadows(pieces);
  picture.axes.draw(picture.canvas);
  bool marked = false;
  for (const Score& u : optima.surrogate.optimal) {
    if (!picture.slice.holds(u) || abs(u[window.axes[0]]) > window.radius || abs(u[window.axes[1]]) > window.radius)
      continue;
    picture.panel.mark(picture.slice.shadow(u), ink::accent_dot, 5);
    marked = true;
  }
  return picture.end(counted(cells.size(), "cell"), {{"cells", cells_json(cells)}}, [&](Caption& caption) {
    const std::string least = "the least risk, " + shortened(with_decimal(optima.surrogate.risk));
    marked ? caption.dot_key(ink::accent_dot, "scores with " + least)
           : caption.note(
                 (optima.surrogate.optimal_count ? "No corner in view has " : "No score in view was found to have ") +
                 least + '.');
  });
}

}  // namespace lovasz
