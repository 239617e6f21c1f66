import Kernel.Proofs.Pieces
/-!
Rational weights and coordinates that pass the kernel's tests are, in any ordered field, a distribution that meets the
condition and a score of the domain. So an accepted bound is about something.
-/
namespace Lovasz.Kernel
open Lean.Grind
variable {K : Type} [OrderedField K] {d n : Nat} {P : Problem d n} {q : Fin n → Rat} {p : Distribution K (Fin n)}

theorem exists_distribution (ok : isDistribution q) : ∃ p : Distribution K (Fin n), HasWeights p q := by
  simp only [isDistribution, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at ok
  refine ⟨⟨(List.finRange n).map fun y => (lift (q y), y), ?_, ?_⟩, fun g => sum_map _ _ _⟩
  · exact List.forall_mem_map.2 fun y mem => lift_nonneg (ok.1 y mem)
  · rw [sum_map, ← lift_total, ok.2, lift_one]

theorem expect_lift (hp : HasWeights p q) (g : Fin n → Rat) :
    p.expect (fun y => lift (g y)) = lift (expectation q g) := by
  simp only [hp _, expectation, times_eq, lift_total, lift_mul]

theorem admits_sound (hp : HasWeights p q) (ok : P.admits q) : P.Admits p := by
  simp only [Problem.admits, List.any_eq_true, List.all_eq_true, decide_eq_true_eq] at ok
  obtain ⟨system, hsystem, admitted⟩ := ok
  exact ⟨system, hsystem, fun g mem => expect_lift hp g ▸ lift_nonneg (admitted g mem)⟩

theorem inCone_generator (w : Fin d → Rat) : InCone [generator w] (homogeneous fun i => (lift (w i) : K)) :=
  ⟨[(1, generator w)], by simp; grind, fun h => by simp [eval_generator]; grind⟩

theorem notVacuous_sound {tree : Tree} (score : P.hasScore tree) (ok : P.hasDistribution) : P.NotVacuous K := by
  simp only [Surrogate.hasScore, Problem.hasDistribution, Bool.and_eq_true, List.any_eq_true,
    Option.any_eq_true] at score ok
  obtain ⟨⟨w, _, inside⟩, _, _, q, _, distribution, admitted⟩ := And.intro score ok
  obtain ⟨p, hp⟩ := exists_distribution (K := K) distribution
  exact ⟨⟨_, Piece.satisfies_sound (contains_ofCone (inCone_generator w)) inside⟩, p, admits_sound hp admitted⟩

end Lovasz.Kernel
