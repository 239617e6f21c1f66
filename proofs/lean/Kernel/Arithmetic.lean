/-!
Sums and products of rationals, equal to the core library's and several times as fast. Its `Nat.gcd` hands even the
smallest numbers to GMP, which would take most of the kernel's time.
-/
namespace Lovasz.Kernel

def euclid (a b : Nat) : Nat := if a = 0 then b else euclid (b % a) a
termination_by a
decreasing_by exact Nat.mod_lt _ (by omega)

theorem euclid_eq (a b : Nat) : euclid a b = a.gcd b := by
  fun_induction euclid a b
  · simp
  · rw [Nat.gcd_rec]; assumption

def quickGcd (a b : Nat) : Nat := if b.log2 < 62 then euclid b a else b.gcd a
theorem quickGcd_eq (a b : Nat) : quickGcd a b = a.gcd b := by simp [quickGcd, euclid_eq, Nat.gcd_comm]

def reduced (num : Int) (den : Nat) (nonzero : den ≠ 0) : Rat :=
  let g := quickGcd num.natAbs den
  have same : num / g = (Rat.normalize num den nonzero).num ∧ den / g = (Rat.normalize num den nonzero).den := by
    simp [g, quickGcd_eq, Rat.normalize_eq]
  ⟨num / g, den / g, same.2 ▸ Rat.den_nz _, same.1 ▸ same.2 ▸ Rat.reduced _⟩

theorem reduced_eq (num : Int) (den : Nat) (nonzero : den ≠ 0) :
    reduced num den nonzero = Rat.normalize num den nonzero := by
  simp [reduced, quickGcd_eq, Rat.normalize_eq]

def plus (a b : Rat) : Rat :=
  if a.num = 0 then b else if b.num = 0 then a
  else reduced (a.num * b.den + b.num * a.den) (a.den * b.den) (Nat.mul_ne_zero a.den_nz b.den_nz)

def times (a b : Rat) : Rat :=
  if a.num = 0 then a else if b.num = 0 then b else if a.num = 1 ∧ a.den = 1 then b
  else reduced (a.num * b.num) (a.den * b.den) (Nat.mul_ne_zero a.den_nz b.den_nz)

def minus (a b : Rat) : Rat := plus a (-b)

@[simp, grind =] theorem plus_eq (a b : Rat) : plus a b = a + b := by
  simp only [plus, reduced_eq, ← Rat.add_def, Rat.num_eq_zero]; grind
@[simp, grind =] theorem times_eq (a b : Rat) : times a b = a * b := by
  have one (h : a.num = 1 ∧ a.den = 1) : a = 1 := Rat.ext h.1 h.2
  simp only [times, reduced_eq, ← Rat.mul_def, Rat.num_eq_zero]; grind
@[simp, grind =] theorem minus_eq (a b : Rat) : minus a b = a - b := by rw [minus, plus_eq]; grind

end Lovasz.Kernel
