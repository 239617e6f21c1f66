import Lovasz.Proofs.Sums
/-!
What holds for every small enough positive number. Finitely many such facts hold together, which is all of analysis
that an argument by perturbation needs.
-/
namespace Lovasz
variable {K : Type} [OrderedField K] {α : Type} {P Q : K → Prop}

def Small (P : K → Prop) : Prop := ∃ η, 0 < η ∧ ∀ t, 0 < t → t ≤ η → P t

theorem Small.always (h : ∀ t, 0 < t → P t) : Small P := ⟨1, by grind, fun t pos _ => h t pos⟩
theorem Small.mono (h : Small P) (H : ∀ t, 0 < t → P t → Q t) : Small Q :=
  h.imp fun _ h => ⟨h.1, fun t pos le => H t pos (h.2 t pos le)⟩

theorem Small.and : Small P → Small Q → Small fun t => P t ∧ Q t
  | ⟨a, _, hP⟩, ⟨b, _, hQ⟩ =>
    ⟨if a ≤ b then a else b, by grind, fun t pos _ => ⟨hP t pos (by grind), hQ t pos (by grind)⟩⟩

theorem Small.all {l : List α} {P : α → K → Prop} (h : ∀ a ∈ l, Small (P a)) : Small fun t => ∀ a ∈ l, P a t := by
  induction l with
  | nil => exact .always (by simp)
  | cons a l ih => simpa using (h a (by simp)).and (ih fun b mem => h b (by simp [mem]))

theorem Small.exists : Small P → ∃ t, 0 < t ∧ t < 1 ∧ P t
  | ⟨η, _, h⟩ => by
    by_cases η < 1
    · exact ⟨η, ‹_›, ‹_›, h η ‹_› (Std.le_refl η)⟩
    · exact ⟨1 / 2, by grind, by grind, h _ (by grind) (by grind)⟩

theorem small_pos {a : K} (pos : 0 < a) (slope : K) : Small fun t => 0 < a + t * slope := by
  by_cases rises : 0 ≤ slope
  · exact .always fun t h => by have := mul_nonneg (Std.le_of_lt h) rises; grind
  have falls : 0 < -slope := by grind
  refine ⟨a / 2 * (-slope)⁻¹, mul_pos (by grind) (inv_pos falls), fun t _ le => ?_⟩
  have := mul_le_mul_right (Std.le_of_lt falls) le
  rw [show a / 2 * (-slope)⁻¹ * -slope = a / 2 by have := mul_inv falls; grind] at this
  grind

end Lovasz
