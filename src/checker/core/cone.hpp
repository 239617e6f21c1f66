// A closed polyhedron of scores, kept as the points, rays and lines that generate it (lemma `double-description`).
// Coordinates are homogeneous integers: the score u is any positive multiple of (1, u), and the direction v is any
// positive multiple of (0, v). In these coordinates the polyhedron is a cone, its points and its rays are both extreme
// rays of that cone, and an affine function of the score is a linear form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "integer.hpp"
#include "work.hpp"

namespace lovasz::checker {

Integers opposite(Integers vector);
/// The unit vectors with that many coordinates.
std::vector<Integers> unit_vectors(std::size_t size);

/// Cheap to copy, since copies share their generators.
class Cone {
 public:
  static constexpr std::size_t most_cuts = 512;
  struct Ray {
    Integers x;
    std::size_t bits = 0;    // of its longest coordinate
    std::size_t number = 0;  // its place in a Pool, if it came from one
    bool is_point() const { return x[0] > 0; }
  };
  using Rays = std::vector<std::shared_ptr<const Ray>>;

  /// Gives equal rays one number, so that whatever a rule works out for a ray serves every cone that has it.
  class Pool {
   public:
    const std::shared_ptr<const Ray>& ray(const Integers& x);
    const Rays& rays() const { return rays_; }

   private:
    std::unordered_map<Integers, std::size_t, IntegersHash> numbers_;
    Rays rays_;
  };

  /// Which signs a form takes somewhere on the cone.
  struct Range {
    bool positive = false;
    bool negative = false;
  };

  /// All scores of that dimension.
  explicit Cone(std::size_t dimension);

  /// The extreme rays. Each is determined only up to adding a combination of the lines.
  const Rays& rays() const { return generators_->rays; }
  const std::vector<Integers>& lines() const { return *generators_->lines; }
  bool has_point() const;
  /// A score in the relative interior. The cone must have a point.
  Integers inside() const;
  /// Generators that are a basis of the cone's span.
  std::vector<Integers> basis(Work& work) const;

  Range range(const Integers& form, Work& work) const;
  /// The part where the form is at least 0. If this cone's rays are from the pool, so are the part's.
  Cone cut(const Integers& form, Work& work, Pool* pool = nullptr) const;
  /// For a form that takes both signs: the part where it is at least 0, and the part where it is at most 0.
  std::pair<Cone, Cone> halves(const Integers& form, Work& work, Pool& pool) const;
  /// The same cone, with rays from the pool.
  Cone drawn_from(Pool& pool) const;

 private:
  using Word = std::uint64_t;

  struct Generators {
    Rays rays;
    std::shared_ptr<const std::vector<Integers>> lines;
    /// For each ray in turn, `width` words with a bit for each cut so far: whether its form is 0 on the ray.
    std::vector<Word> tight;
    std::size_t cuts = 1;  // the first is x₀ ≥ 0
    std::size_t width = 1;
    std::size_t bits = 1;

    /// Where the cuts at which a ray is tight start.
    const Word* cuts_at(std::size_t ray) const { return &tight[ray * width]; }
    /// Adds a ray that is tight at the earlier cuts that are both in `a` and in `b`, and perhaps at the last cut.
    void add(std::shared_ptr<const Ray> ray, const Word* a, const Word* b, bool at_last_cut);
    void forget_idle_cuts();
  };

  /// Where a form is 0 on the edge between two rays.
  struct Crossing {
    std::shared_ptr<const Ray> ray;
    std::size_t above, below;
  };

  explicit Cone(Generators generators) : generators_(std::make_shared<const Generators>(std::move(generators))) {}
  Generators before_a_cut(const Integers& form, Work& work) const;
  std::optional<Cone> cut_a_line(const Integers& form, Work& work, Pool* pool) const;
  Integers values_of(const Integers& form) const;
  bool adjacent(std::size_t a, std::size_t b, std::size_t& steps) const;
  std::vector<Crossing> crossings(const Integers& values, Work& work, Pool* pool) const;
  Cone side(Generators part, int sign, const Integers& values, const std::vector<Crossing>& crossings) const;

  std::shared_ptr<const Generators> generators_;
};

}  // namespace lovasz::checker
