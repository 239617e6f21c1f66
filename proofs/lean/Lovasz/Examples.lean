import Lovasz.Statements
/-!
No statement is vacuous: here each is applied to rational data that meet all its hypotheses. The modular function is
Hamming's, and the one that is not modular is the zero-one loss, which is Jaccard at the label with no positives.
-/
namespace Lovasz.Examples

def hamming : Subset 3 → Rat := fun S => S.size
def zeroOne : Subset 3 → Rat := jaccard fun _ => false
def signs (u : Score Rat 3) : Label 3 := fun i => 0 ≤ u i
def score : Score Rat 3 := fun i => [2, -1 / 2, 1 / 3][i]
def label : Label 3 := fun i => i != 0
def order : SignedOrder 3 := ⟨[2, 0, 1], by decide, label⟩

theorem hamming_modular : Modular hamming := fun S T =>
  size_add (K := Rat) fun i => by simp only [Subset.union, Subset.inter]; cases S i <;> cases T i <;> rfl
theorem hamming_polymatroid : Polymatroid hamming :=
  ⟨rfl, fun _ _ => size_mono (K := Rat), fun S T => Std.le_of_eq (hamming_modular S T)⟩
theorem zeroOne_polymatroid : Polymatroid zeroOne := jaccard_polymatroid _
theorem zeroOne_not_modular : ¬Modular zeroOne := fun h => absurd (h (· == 0) (· == 1)) (by decide +kernel)
theorem signs_isSignLink : IsSignLink signs := fun u i => by
  by_cases h : 0 ≤ u i <;> simp [signs, sign, h] <;> grind
theorem family : ∀ y, Polymatroid ((jaccard : Family Rat 3) y) := jaccard_polymatroid
theorem sixth : 2 * ((3 : Nat) : Rat) * (1 / 6) ≤ 1 := by decide +kernel

example := extension_any_order (g := zeroOne) (x := fun _ => 1) (by decide +kernel) order.complete (by decide +kernel)
example := extension_largest zeroOne_polymatroid (x := fun _ => 1) (by decide +kernel) order.order
example := hinge_convex family score (clip score) label (t := 1 / 3) (by decide +kernel) (by decide +kernel)
example := lemma_1 (g := zeroOne) label score label
example := lemma_7 family score label
example := lemma_8_cover score
example := lemma_8_inside order (c := fun _ => (1 / 4 : Rat)) (fun _ => by decide +kernel) (by decide +kernel)
example := lemma_8_affine family order (c := fun _ => 1 / 4) (fun _ => by decide +kernel) (by decide +kernel) label
example := proposition_10 family (uniform Rat 3)
example := theorem_11 family (order.vertex 2)
example := lemma_12 zeroOne_polymatroid uniform_isUniform
example := lemma_13 zeroOne_polymatroid.normalized zeroOne_polymatroid.submodular
example := lemma_14 (g := zeroOne) label (p := uniform Rat 3) (q := uniform Rat 3) (fun h => by
  rw [uniform_isUniform, uniform_isUniform, ← mean_flip (fun i => !label i) h]
  congr; funext y; congr; funext i; cases label i <;> cases y i <;> rfl) score
example := theorem_15_modular (fun _ => hamming_polymatroid) (fun _ => hamming_modular) signs_isSignLink
example := theorem_15_no_link zeroOne_polymatroid zeroOne_not_modular signs
example := (theorem_15 hamming_polymatroid signs_isSignLink).2 hamming_modular
example := jaccard_sign (by decide) signs_isSignLink

theorem nonempty : ∀ u : Score Rat 3, ∃ v, InEnvelope (1 / 6) u v := (lemma_21 (by decide) (by decide +kernel)).2 sixth
example := proposition_19 family (proposition_10 family (uniform Rat 3)).choose_spec
  (fun _ => by simp only [absolute]; grind) (nonempty (proposition_10 family (uniform Rat 3)).choose.score).choose_spec
example := proposition_20 (ε := 1 / 6) (by decide) (by decide +kernel) (exists_order (clip score)).choose_spec

example : ∃ ψ, RegretBound (hinge (jaccard : Family Rat 3)) (abstainLoss jaccard) ψ (1 / (1 / 6)) :=
  (theorem_23_defined sixth).1.imp fun _ h => (theorem_23 family (by decide) (by decide +kernel) sixth (.inl h)).1
example : ∃ ψ, Calibrated (hinge (jaccard : Family Rat 3)) (abstainLoss jaccard) ψ :=
  ⟨_, (theorem_23_envelope family (by decide) (by decide +kernel) fun u => (nonempty u).choose_spec).2⟩
example : ∃ ψ, RegretBound (hinge (jaccard : Family Rat 3)) (abstainLoss jaccard) ψ (((3 : Nat) : Rat) + 1 / 2) :=
  largest_share_defined.imp fun _ h => (largest_share family (by decide) h).1
example := jaccard_best (k := 3) (by decide) (largest_share family (by decide) largest_share_defined.choose_spec).1

end Lovasz.Examples
