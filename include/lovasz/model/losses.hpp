// The three losses, from their definitions, at any k.
#pragma once

#include "lovasz/model/distribution.hpp"
#include "lovasz/model/set_function.hpp"

namespace lovasz {

/// The discrete loss against which a link is judged.
enum class Target { abstain, binary };

Rational binary_loss(const SetFunction& f, const Label& r, const Label& y);
Rational abstain_loss(const SetFunction& f, const Report& v, const Label& y);
Rational hinge_loss(const SetFunction& f, const Score& u, const Label& y);

// Their expectations.
Rational risk(const SetFunction& f, Target target, const Report& r, const Distribution& p);
Rational hinge_risk(const SetFunction& f, const Score& u, const Distribution& p);

}  // namespace lovasz
