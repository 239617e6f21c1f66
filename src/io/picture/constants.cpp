// A dot for each sharp constant, and a dashed curve for each fit. The rows that have no constant stand in a strip above
// the frame, a line for each trend.
#include "lovasz/io/picture/constants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "caption.hpp"

namespace lovasz {
namespace {

constexpr std::array<std::string_view, 8> trend_colours{"#0060a8", "#b84a00", "#00785a", "#8a3a96",
                                                        "black",   "#8c7000", "#c0245e", "#607080"};
constexpr double strip_line = 12;

double on_axis(const Rational& x) {
  static const Rational largest(1e100);
  return std::clamp<Rational>(x, -largest, largest).get_d();
}

svg::Axes axes_for_trends(std::span<const Trend> trends, const svg::Box& box) {
  const double low = on_axis(trends.front().points.front().x);
  const double high = on_axis(trends.front().points.back().x);
  double highest = 0;
  bool whole = true;
  for (const Trend& trend : trends) {
    for (const auto& [x, reading] : trend.points) {
      highest = std::max(highest, on_axis(reading.constant.value_or(0)));
      whole = whole && x.get_den() == 1;
    }
  }
  const double room = high > low ? (high - low) / 20 : std::max(1.0, std::abs(low));
  const double top = highest > 0 ? 1.08 * highest : 1;
  std::vector<svg::Tick> ticks = svg::round_ticks(low - room, high + room);
  std::erase_if(ticks, [&](const svg::Tick& tick) { return whole && tick.text.find('.') != std::string::npos; });
  return {box,
          {low - room, high + room, picture::shortened(trends.front().variable), ticks},
          {-top / 25, top, "sharp regret constant", svg::round_ticks(0, top)}};
}

svg::Style line_of_fit(std::string_view colour) { return {.stroke = colour, .width = 1.4, .dashes = "6 4"}; }
svg::Style dot_of_row(std::string_view colour) { return {.fill = colour, .stroke = "none"}; }

void draw_fit(svg::Canvas& canvas, const svg::Axes& axes, const Fit& fit, std::string_view colour) {
  constexpr int steps = 96;
  std::vector<svg::Point> curve;
  for (int step = 0; step <= steps; ++step) {
    const Rational x = fit.from + (fit.to - fit.from) * ratio(step, steps);
    const Rational divisor = value_at(fit.below, x);
    if (divisor <= 0) continue;
    curve.push_back(axes(on_axis(x), std::clamp(on_axis(value_at(fit.above, x) / divisor), axes.y.low, axes.y.high)));
  }
  canvas.polyline(curve, line_of_fit(colour));
}

/// Earlier trends have larger dots, so that equal constants all show.
void draw_trend(svg::Canvas& canvas, const svg::Axes& axes, std::span<const Trend> trends, std::size_t i) {
  const Trend& trend = trends[i];
  const std::string_view colour = trend_colours[i];
  const double strip = 20 + strip_line * static_cast<double>(i);
  const double radius = 3 + 4 * static_cast<double>(trends.size() - 1 - i) / static_cast<double>(trends.size());
  for (const Fit& fit : trend.fits) draw_fit(canvas, axes, fit, colour);
  for (const auto& [x, reading] : trend.points) {
    const svg::Point at = axes(on_axis(x), on_axis(reading.constant.value_or(0)));
    if (reading.constant) {
      canvas.circle(at, radius, dot_of_row(colour));
    } else if (reading.holds == true) {
      canvas.circle({at.x, strip}, 3.5, {.stroke = colour, .width = 1.4});
    } else if (reading.holds == false) {
      for (const double slant : {-3.5, 3.5})
        canvas.line({at.x - 3.5, strip - slant}, {at.x + 3.5, strip + slant}, {.stroke = colour, .width = 1.6});
    }
  }
}

void explain_trend(picture::Caption& caption, const Trend& trend, std::string_view colour) {
  caption.dot_key(dot_of_row(colour), trend.settings.empty() ? "a row's constant" : trend.settings_text());
  for (const Fit& fit : trend.fits) {
    caption.line_key(line_of_fit(colour), fmt::format("{} fits the rows from {} = {} to {}",
                                                      fit.formula(trend.variable), trend.variable, fit.from, fit.to));
  }
}

}  // namespace

Document plot_constants(const std::vector<Trend>& trends) {
  const auto count = static_cast<std::size_t>(std::ranges::count(trends, trends.front().variable, &Trend::variable));
  const auto drawn = std::span(trends).first(std::min(count, trend_colours.size()));
  const double top = 24 + strip_line * static_cast<double>(drawn.size());
  const std::string title = "The sharp regret constant, by " + trends.front().variable;
  svg::Canvas canvas(640, top + 400, title);
  const svg::Axes axes = axes_for_trends(drawn, {100, top, 610, top + 320});
  axes.draw(canvas);
  for (std::size_t i = 0; i < drawn.size(); ++i) draw_trend(canvas, axes, drawn, i);

  picture::Caption caption(canvas, {100, top + 385, 610, top + 400});
  for (std::size_t i = 0; i < drawn.size(); ++i) explain_trend(caption, drawn[i], trend_colours[i]);
  caption.note(
      "Each mark is a certified row, and a dashed curve is not proved between them. Above the frame, a cross is not "
      "calibrated, and a ring is calibrated with no sharp constant to show.");
  if (count > drawn.size())
    caption.note(
        fmt::format("Only the first {} of the {} combinations of other settings are drawn.", drawn.size(), count));
  return caption.finish(title, {}, 0);
}

}  // namespace lovasz
