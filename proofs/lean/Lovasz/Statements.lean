import Lovasz.Proofs.EmptyEnvelope
import Lovasz.Proofs.Envelope
import Lovasz.Proofs.Flips
import Lovasz.Proofs.JaccardBest
import Lovasz.Proofs.JaccardSign
import Lovasz.Proofs.Sign
/-!
The results, for every `k` and every linearly ordered field, numbered as in the paper. Each is stated in the words of
`Definitions.lean` alone, so the files under `Proofs/` need not be read. `f` is a family, with a polymatroid for each
label. `g` is a single set function, and `fun _ => g` is the paper's case, with the same one at every label.
-/
namespace Lovasz
variable {K : Type} [OrderedField K] {k : Nat} {f : Family K k} {g : Subset k → K} {ε : K}

/-! ## The hinge -/

/-- Any order that sorts gives the Lovász extension, so the way in which `descending` breaks ties does not matter. -/
theorem extension_any_order {x : Fin k → K} (nonneg : ∀ i, 0 ≤ x i) {π : List (Fin k)}
    (complete : π.Perm (List.finRange k)) (sorted : π.Pairwise fun i j => x j ≤ x i) :
    lovaszExtension g x = greedySum g x .empty π :=
  extension_of_sorted nonneg complete sorted

/-- Equation (2), the paper's definition of the extension: no order gives more. -/
theorem extension_largest (hg : Polymatroid g) {x : Fin k → K} (nonneg : ∀ i, 0 ≤ x i) (π : List (Fin k)) :
    greedySum g x .empty π ≤ lovaszExtension g x :=
  greedySum_le_extension hg nonneg π

theorem hinge_convex (hf : ∀ y, Polymatroid (f y)) (u w : Score K k) (y : Label k) {t : K} (h0 : 0 ≤ t) (h1 : t ≤ 1) :
    hinge f (fun i => (1 - t) * u i + t * w i) y ≤ (1 - t) * hinge f u y + t * hinge f w y :=
  convex_hinge hf u w y h0 h1

/-- Flipping the same signs of the score and of the label keeps the hinge. -/
theorem lemma_1 (s : Label k) (u : Score K k) (y : Label k) :
    hinge (fun _ => g) (fun i => u i * sign (s i)) (fun i => y i == s i) = hinge (fun _ => g) u y :=
  hinge_flip g s u y

/-! ## The embedding -/

/-- Clipping never raises the hinge. -/
theorem lemma_7 (hf : ∀ y, Polymatroid (f y)) (u : Score K k) (y : Label k) : hinge f (clip u) y ≤ hinge f u y :=
  hinge_clip_le hf u y

/-- The simplices cover the cube: a clipped score is the average of the vertices of a signed order that sorts it. -/
theorem lemma_8_cover (u : Score K k) :
    (∀ j, 0 ≤ weight u j) ∧ ∑ j ∈ List.range (k + 1), weight u j = 1 ∧ (∃ σ : SignedOrder k, σ.Sorts (clip u))
      ∧ ∀ σ : SignedOrder k, σ.Sorts (clip u) →
        clip u = fun i => ∑ j ∈ List.range (k + 1), weight u j * (σ.vertex j).score i :=
  ⟨weight_nonneg u, weight_total u, exists_order _, fun _ => clip_eq_average⟩

/-- The simplices lie in the cube. -/
theorem lemma_8_inside (σ : SignedOrder k) {c : Nat → K} (nonneg : ∀ j, 0 ≤ c j)
    (total : ∑ j ∈ List.range (k + 1), c j = 1) (i : Fin k) :
    absolute (∑ j ∈ List.range (k + 1), c j * (σ.vertex j).score i) ≤ 1 :=
  average_in_cube nonneg total σ.vertex i

/-- The hinge is affine on each simplex. -/
theorem lemma_8_affine (hf : ∀ y, Polymatroid (f y)) (σ : SignedOrder k) {c : Nat → K} (nonneg : ∀ j, 0 ≤ c j)
    (total : ∑ j ∈ List.range (k + 1), c j = 1) (y : Label k) :
    hinge f (fun i => ∑ j ∈ List.range (k + 1), c j * (σ.vertex j).score i) y
      = ∑ j ∈ List.range (k + 1), c j * hinge f (σ.vertex j).score y := by
  simpa only [hinge_report hf] using
    hinge_average hf (fun j _ => nonneg j) total (fun a _ b _ => vertex_neighbours σ a b) y

/-- At every distribution, some report minimises the hinge over all scores. -/
theorem proposition_10 (hf : ∀ y, Polymatroid (f y)) (p : Distribution K (Label k)) :
    ∃ v : Report k, Optimal (hinge f) p v.score :=
  (exists_optimal mem_reports _ p).imp fun v => (optimal_iff hf p v).2

/-- The hinge embeds the abstain loss: Definition 5, with every report as the representative set. -/
theorem theorem_11 (hf : ∀ y, Polymatroid (f y)) (v : Report k) :
    (∀ w : Report k, (w.score : Score K k) = v.score → w = v) ∧ (∀ y, hinge f v.score y = abstainLoss f v y)
      ∧ ∀ p, Optimal (hinge f) p v.score ↔ Optimal (abstainLoss f) p v :=
  ⟨fun _ => score_injective, congrFun (hinge_report hf v), fun p => optimal_iff hf p v⟩

/-! ## The sign link and the binary loss -/

/-- At the uniform distribution no report does better than abstaining everywhere, and a label has the risk 2ḡ. -/
theorem lemma_12 (hg : Polymatroid g) {p : Distribution K (Label k)} (uniform : p.IsUniform) :
    (∀ v, g .full ≤ p.expect (abstainLoss (fun _ => g) v))
      ∧ p.expect (abstainLoss (fun _ => g) fun _ => none) = g .full
      ∧ ∀ r : Label k, p.expect (abstainLoss (fun _ => g) r.report) = 2 * mean g :=
  uniform_risks hg uniform

/-- Here `g` need not be increasing. -/
theorem lemma_13 (normalized : g .empty = 0) (submodular : Submodular g) :
    g .full / 2 ≤ mean g ∧ (mean g = g .full / 2 ↔ Modular g) :=
  ⟨by have := le_mean (full_le_split normalized submodular); grind, mean_eq_iff normalized submodular⟩

/-- Optimal scores flip with the distribution. -/
theorem lemma_14 (s : Label k) {p q : Distribution K (Label k)}
    (flipped : ∀ h, q.expect h = p.expect fun y => h fun i => y i == s i) (u : Score K k) :
    Optimal (hinge fun _ => g) p u ↔ Optimal (hinge fun _ => g) q fun i => u i * sign (s i) :=
  optimal_flip g s flipped u

/-- For a modular family the sign link is calibrated, with constant 1. -/
theorem theorem_15_modular (hf : ∀ y, Polymatroid (f y)) (modular : ∀ y, Modular (f y)) {ψ : Score K k → Label k}
    (hψ : IsSignLink ψ) : RegretBound (hinge f) (binaryLoss f) ψ 1 ∧ Calibrated (hinge f) (binaryLoss f) ψ :=
  have bound := sign_bound hf modular hψ
  ⟨bound, bound.calibrated mem_labels (by grind)⟩

/-- If `g` is not modular, no function from scores to labels is calibrated. -/
theorem theorem_15_no_link (hg : Polymatroid g) (h : ¬Modular g) (ψ : Score K k → Label k) :
    ¬Calibrated (hinge fun _ => g) (binaryLoss fun _ => g) ψ :=
  mt (modular_of_calibrated hg) h

theorem theorem_15 (hg : Polymatroid g) {ψ : Score K k → Label k} (hψ : IsSignLink ψ) :
    Calibrated (hinge fun _ => g) (binaryLoss fun _ => g) ψ ↔ Modular g :=
  ⟨modular_of_calibrated hg, fun modular => (theorem_15_modular (fun _ => hg) (fun _ => modular) hψ).2⟩

/-! ## Calibrated links for the abstain loss -/

/-- Near an optimal score, the envelope holds only optimal reports. By Definition 16, this is Ψ̂(u) ⊆ Ψ^f(u). -/
theorem proposition_19 (hf : ∀ y, Polymatroid (f y)) {p : Distribution K (Label k)} {x u : Score K k} {v : Report k}
    (optimal : Optimal (hinge f) p x) (near : ∀ i, absolute (x i - u i) < ε) (h : InEnvelope ε u v) :
    Optimal (abstainLoss f) p v :=
  h.optimal hf optimal near

/-- The envelope is the reports with wide gaps. These are gaps of the clipped score, where the paper prints `|u|`. -/
theorem proposition_20 (hk : 1 ≤ k) (pos : 0 < ε) {σ : SignedOrder k} {u : Score K k} (sorts : σ.Sorts (clip u))
    (v : Report k) : InEnvelope ε u v ↔ ∃ j ≤ k, envelope ε u j ∧ v = σ.vertex j :=
  inEnvelope_iff hk pos sorts

/-- The envelope is nowhere empty exactly when ε ≤ 1/(2k). -/
theorem lemma_21 (hk : 1 ≤ k) (pos : 0 < ε) : (∀ u : Score K k, ∃ v, InEnvelope ε u v) ↔ 2 * (k : K) * ε ≤ 1 :=
  Iff.trans (forall_congr' (envelope_nonempty_iff hk pos)) ⟨small_of_wide hk, exists_wide⟩

/-- For ε ≤ 1/(2k) there are links that follow the paper's two rules. Some gap is always largest. -/
theorem theorem_23_defined (small : 2 * (k : K) * ε ≤ 1) :
    (∃ ψ : Score K k → Report k, Follows ψ (leastAbstain ε)) ∧ (∃ ψ : Score K k → Report k, Follows ψ (mostAbstain ε))
      ∧ ∃ ψ : Score K k → Report k, Follows ψ (largestGap ε) :=
  ⟨exists_link (exists_leastAbstain small), exists_link (exists_mostAbstain small),
    exists_link fun u => exists_largest (gap ε u) k⟩

/-- Every link inside the envelope is calibrated, with constant 1/ε. -/
theorem theorem_23_envelope (hf : ∀ y, Polymatroid (f y)) (hk : 1 ≤ k) (pos : 0 < ε) {ψ : Score K k → Report k}
    (hψ : ∀ u, InEnvelope ε u (ψ u)) :
    RegretBound (hinge f) (abstainLoss f) ψ (1 / ε) ∧ Calibrated (hinge f) (abstainLoss f) ψ :=
  have bound := envelope_bound hf hk pos ((follows_envelope_iff hk pos).2 hψ)
  ⟨bound, bound.calibrated mem_reports (by have := inv_pos pos; grind)⟩

/-- The paper's ψ* and ψ◇ are such links, and so is the one that keeps up to a largest gap. -/
theorem theorem_23 (hf : ∀ y, Polymatroid (f y)) (hk : 1 ≤ k) (pos : 0 < ε) (small : 2 * (k : K) * ε ≤ 1)
    {ψ : Score K k → Report k}
    (hψ : Follows ψ (leastAbstain ε) ∨ Follows ψ (mostAbstain ε) ∨ Follows ψ (largestGap ε)) :
    RegretBound (hinge f) (abstainLoss f) ψ (1 / ε) ∧ Calibrated (hinge f) (abstainLoss f) ψ :=
  theorem_23_envelope hf hk pos <| (follows_envelope_iff hk pos).1 <| hψ.elim (·.mono fun _ _ => And.left) <|
    (·.elim (·.mono fun _ _ => And.left) (·.mono fun _ _ => largestGap_wide small))

theorem largest_share_defined : ∃ ψ : Score K k → Report k, Follows ψ largestShare :=
  exists_link fun u => exists_largest (share u) k

/-- The constant k + 1/2, where the best ε gives 2k. -/
theorem largest_share (hf : ∀ y, Polymatroid (f y)) (hk : 1 ≤ k) {ψ : Score K k → Report k}
    (hψ : Follows ψ largestShare) :
    RegretBound (hinge f) (abstainLoss f) ψ ((k : K) + 1 / 2) ∧ Calibrated (hinge f) (abstainLoss f) ψ :=
  have bound := largestShare_bound hf hk hψ
  ⟨bound, bound.calibrated mem_reports (by have := cast_nonneg (K := K) k; grind)⟩

/-! ## Jaccard -/

theorem jaccard_polymatroid (y : Label k) : Polymatroid (jaccard y : Subset k → K) := polymatroid_jaccard y

/-- However it signs a zero, the sign link is calibrated for neither target. -/
theorem jaccard_sign (hk : 2 ≤ k) {ψ : Score K k → Label k} (hψ : IsSignLink ψ) :
    ¬Calibrated (hinge jaccard) (binaryLoss (jaccard : Family K k)) ψ
      ∧ ¬Calibrated (hinge jaccard) (abstainLoss (jaccard : Family K k)) fun u => (ψ u).report :=
  JaccardSign.not_calibrated hk hψ

/-- No function from scores to reports has a constant below k + 1/2. So `largest-share` is a best link. -/
theorem jaccard_best (hk : 1 ≤ k) {ψ : Score K k → Report k} {c : K}
    (bound : RegretBound (hinge jaccard) (abstainLoss jaccard) ψ c) : (k : K) + 1 / 2 ≤ c := by
  obtain ⟨n, rfl⟩ : ∃ n, k = n + 1 := ⟨k - 1, by omega⟩
  exact JaccardBest.le_of_bound bound

end Lovasz
