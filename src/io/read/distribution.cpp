// Labels with their weights, and points.
#include "lovasz/io/read/distribution.hpp"

#include "lovasz/base/errors.hpp"
#include "lovasz/io/read/json.hpp"
#include "lovasz/io/read/words.hpp"
#include "numbers.hpp"

namespace lovasz {
namespace {

class WeightReader {
 public:
  explicit WeightReader(const Snapper* names) : numbers_(read::Numbers::of_weights(names)) {}

  void add(std::string_view label, std::string_view weight) {
    Label y = read::parse_label(label);
    Rational value = at_place([&] { return read::cited(label); }, [&] { return numbers_(weight); });
    if (!weights_.emplace(std::move(y), std::move(value)).second) {
      throw BadInput("the label {} stands twice", read::cited(label));
    }
  }

  Distribution distribution() { return Distribution(std::move(weights_)); }

 private:
  Weights weights_;
  read::Numbers numbers_;
};

}  // namespace

Distribution parse_distribution(std::string_view text, const Snapper* names) {
  WeightReader weights(names);
  for (const std::string_view entry : read::split(read::unquoted(text), ",")) {
    const std::vector<std::string_view> parts = read::split(entry, ":");
    if (parts.size() != 2) throw BadInput("{} is not a label and its weight, as in ++-:1,--+:2", read::cited(entry));
    weights.add(parts[0], parts[1]);
  }
  return weights.distribution();
}

Distribution read_distribution(Source source, const Snapper* names) {
  const std::string file = source.name();
  const read::JsonValue whole = read::read_json(std::move(source));
  return at_place(file, [&] {
    WeightReader weights(names);
    for (const read::JsonValue& member : whole.members()) {
      weights.add(member.key, at_place([&] { return read::cited(member.key); }, [&] { return member.text(); }));
    }
    return weights.distribution();
  });
}

Score parse_point(std::string_view text) { return read::Numbers().list(read::unquoted(text)); }

}  // namespace lovasz
