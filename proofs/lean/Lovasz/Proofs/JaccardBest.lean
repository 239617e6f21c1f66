import Lovasz.Proofs.JaccardGains
import Lovasz.Proofs.Links
import Lovasz.Proofs.Small
/-!
No link has a constant below k + 1/2 for Jaccard. Take the simplex 1 ≥ u_1 ≥ … ≥ u_k ≥ 0, and the k + 1 labels whose
positives come first. Weights on those give the hinge's risk any slope on the simplex, by a triangular system, and the
weights for the slope 0 are positive. There the optimal reports are the vertices, and the last vertex with its last sign
flipped. Nearby, the vertices have any small regrets that we like. So at the score whose shares are all equal, whichever
report the link gives can be made the only one to blame.
-/
namespace Lovasz.JaccardBest
open Lean.Grind JaccardGains
variable {K : Type} [OrderedField K] {k n P : Nat} {v : Nat → Option Bool}

/-! ## The losses at those labels -/

def wrong (P : Nat) (v : Nat → Option Bool) (i : Nat) : Bool := v i == some (!decide (i < P))
def notRight (P : Nat) (v : Nat → Option Bool) (i : Nat) : Bool := v i != some (decide (i < P))
def loss (K : Type) [OrderedField K] (k : Nat) (v : Nat → Option Bool) (P : Nat) : K :=
  abstainLoss jaccard (fun i : Fin k => v i) (label k P)

/-- The affine function that the hinge is on the simplex. -/
def tangent (K : Type) [OrderedField K] (k : Nat) (v : Nat → Option Bool) (P : Nat) : K :=
  modular K k P (wrong P v) + modular K k P (notRight P v)

theorem loss_eq : loss K k v P = value K k P (wrong P v) + value K k P (notRight P v) := rfl

theorem tangent_le (le : P ≤ k) : tangent K k v P ≤ loss K k v P := by
  have := modular_le (K := K) le (wrong P v); have := modular_le (K := K) le (notRight P v)
  rw [loss_eq, tangent]; grind

def vertex (j i : Nat) : Option Bool := if i < j then some true else none
def flipped (n i : Nat) : Option Bool := some (i ≠ n)

theorem loss_vertex (le : P ≤ k) (j : Nat) : loss K k (vertex j) P = tangent K k (vertex j) P := by
  rw [loss_eq, tangent, modular_eq le, modular_eq le] <;> simp only [wrong, notRight, vertex] <;> grind

def Listed (n : Nat) (r : Report (n + 1)) : Prop :=
  (∃ j ≤ n + 1, r = fun i => vertex j i.val) ∨ r = fun i => flipped n i.val

theorem listed_of_tight (tight : ∀ P ≤ n + 1, loss K (n + 1) v P ≤ tangent K (n + 1) v P) : Listed n fun i => v i := by
  have neither (P) (le : P ≤ n + 1) : ¬modular K (n + 1) P (wrong P v) < value K (n + 1) P (wrong P v)
      ∧ ¬modular K (n + 1) P (notRight P v) < value K (n + 1) P (notRight P v) := by
    have := modular_le (K := K) le (wrong P v); have := modular_le (K := K) le (notRight P v)
    have := tight P le
    rw [loss_eq, tangent] at this; grind
  have falling (i) (lt : i < n) :
      (v (i + 1) = some true → v i = some true) ∧ (v i = some false → v (i + 1) = some false) := by
    have a := mt (modular_lt_of_skip (K := K) (S := wrong i v) (k := n + 1) (P := i) (by omega) |> And.elim)
      (neither i (by omega)).1
    have b := mt (modular_lt_of_skip (K := K) (S := notRight i v) (k := n + 1) (P := i) (by omega) |> And.elim)
      (neither i (by omega)).2
    simp [wrong, notRight, show ¬i + 1 < i by omega] at a b
    clear neither tight; grind
  by_cases last : v n = some false
  · refine .inr (funext fun i => ?_)
    by_cases same : i.val = n
    · simp [flipped, same, last]
    have := mt (modular_lt_of_miss (K := K) (S := notRight n v) (P := n) (i := i) (by omega) (by simp [notRight, last]))
      (neither n (by omega)).2
    simpa [notRight, flipped, same, show i.val < n by omega] using this
  have upTo (m : Nat) (le : m ≤ n) (h : v m ≠ some false) : ∃ j ≤ m + 1, ∀ i ≤ m, v i = vertex j i := by
    clear neither tight last
    induction m with
    | zero =>
      rcases e : v 0 with _ | _ | _
      · exact ⟨0, by simp [vertex, e]⟩
      · exact absurd e h
      · exact ⟨1, by simp [vertex, e]⟩
    | succ m ih =>
      obtain ⟨j, hj, before⟩ := ih (by omega) (mt (falling m le).2 h)
      have := (falling m le).1; have := before m (Nat.le_refl m)
      clear ih falling
      rcases e : v (m + 1) with _ | _ | _
      · exact ⟨j, by omega, fun i _ => by have := before i; grind [vertex]⟩
      · exact absurd e h
      · exact ⟨m + 2, by omega, fun i _ => by have := before i; grind [vertex]⟩
  obtain ⟨j, hj, same⟩ := upTo n (Nat.le_refl n) last
  exact .inl ⟨j, hj, funext fun i => same i (by omega)⟩

/-! ## Weights with a given slope -/

def slope (k : Nat) (w : Nat → K) (i : Nat) : K := ∑ P ∈ List.range (k + 1), w P * (gain k P i * -sign (i < P))

theorem tangent_sum (w : Nat → K) (v : Nat → Option Bool) : ∑ P ∈ List.range (k + 1), w P * tangent K k v P
    = ∑ P ∈ List.range (k + 1), w P * tangent K k (vertex 0) P + ∑ i ∈ List.range k, (v i).elim 0 sign * slope k w i :=
        by
  simp only [tangent, modular, slope, ← sum_add, ← sum_mul_left]
  rw [sum_swap (List.range k), ← sum_add]
  refine sum_congr fun P _ => ?_
  rw [← sum_add]
  refine sum_congr fun i _ => ?_
  by_cases h : i < P <;> rcases e : v i with _ | _ | _ <;> simp [wrong, notRight, vertex, sign, h, e] <;> grind

theorem sum_range_below (g : Nat → K) {i : Nat} (le : i ≤ k) :
    ∑ P ∈ List.range k, (if P < i then g P else 0) = sumOver (List.range i) g := by
  induction le with
  | refl => exact sum_congr fun _ mem => if_pos (List.mem_range.1 mem)
  | step h ih => rw [sum_range_succ, ih, if_neg (Nat.not_lt.2 h), Semiring.add_zero]

theorem slope_eq (w : Nat → K) {i : Nat} (lt : i < k) : slope k w i
    = ∑ P ∈ List.range (i + 1), w P * (step P i + (k : K)⁻¹) - sumOver (List.range (k + 1)) w * (k : K)⁻¹ := by
  rw [← sum_range_below (k := k + 1) (i := i + 1) _ (by omega), ← sum_mul_right, ← sum_sub]
  refine sum_congr fun P _ => ?_
  by_cases h : i < P
  · simp only [gain, sign, h, decide_true, if_true, if_neg (show ¬P < i + 1 by omega)]; grind
  · simp only [gain, sign, h, decide_false, Bool.false_eq_true, if_false, if_pos (show P < i + 1 by omega)]; grind

theorem triangular (c : Nat → Nat → K) (diagonal : ∀ i, 0 < c i i) (b : Nat → K) (m : Nat) :
    ∃ w : Nat → K, ∀ i < m, ∑ P ∈ List.range (i + 1), w P * c P i = b i := by
  induction m with
  | zero => exact ⟨fun _ => 0, by simp⟩
  | succ m ih =>
    obtain ⟨w, solved⟩ := ih
    refine ⟨fun P => if P < m then w P else (b m - ∑ P ∈ List.range m, w P * c P m) * (c m m)⁻¹, fun i lt => ?_⟩
    by_cases earlier : i < m
    · exact (sum_congr fun P mem => by simp only [if_pos (show P < m by grind)]).trans (solved i earlier)
    · obtain rfl : i = m := by omega
      rw [sum_range_succ, sum_congr (h := fun P => w P * c P i) fun P mem => by
        simp only [if_pos (List.mem_range.1 mem)]]
      have := mul_inv (diagonal i)
      simp only [Nat.lt_irrefl, if_false]; grind

theorem diagonal_pos (n i : Nat) : (0 : K) < step i i + ((n + 1 : Nat) : K)⁻¹ := by
  have := step_pos (K := K) i; have := inv_pos (cast_pos (K := K) (Nat.succ_pos n)); grind

theorem exists_weights (n : Nat) (a : Nat → K) (total : K) :
    ∃ w : Nat → K, sumOver (List.range (n + 2)) w = total ∧ ∀ i ≤ n, slope (n + 1) w i = a i := by
  obtain ⟨w, solved⟩ := triangular (fun P i => step P i + ((n + 1 : Nat) : K)⁻¹) (diagonal_pos n)
    (fun i => a i + total * ((n + 1 : Nat) : K)⁻¹) (n + 1)
  let all (P : Nat) := if P ≤ n then w P else total - sumOver (List.range (n + 1)) w
  have sum : sumOver (List.range (n + 2)) all = total := by
    rw [sum_range_succ, sum_congr (h := w) fun P mem => if_pos (by grind)]; simp [all]; grind
  refine ⟨all, sum, fun i le => ?_⟩
  rw [slope_eq _ (by omega), sum, sum_congr (h := fun P => w P * (step P i + ((n + 1 : Nat) : K)⁻¹))
    fun P mem => by simp only [all, if_pos (show P ≤ n by grind)], solved i (by omega)]
  grind

theorem pos_of_mul_pos {a b : K} (hb : 0 < b) (h : 0 < a * b) : 0 < a := Classical.byContradiction fun _ => by
  have := mul_le_mul_right (a := a) (b := 0) (Std.le_of_lt hb) (by grind); grind

theorem flat_weights_pos {w : Nat → K} (total : sumOver (List.range (n + 2)) w = 1)
    (flat : ∀ i ≤ n, slope (n + 1) w i = 0) :
    ∀ P ≤ n + 1, 0 < w P := by
  have small := inv_pos (cast_pos (K := K) (Nat.succ_pos n))
  have equation (i) (le : i ≤ n) := slope_eq w (Nat.lt_succ_of_le le) ▸ flat i le
  simp only [total, Semiring.one_mul] at equation
  have early (P : Nat) (le : P ≤ n) : 0 < w P := by
    induction P using Nat.strongRecOn with
    | _ P ih =>
      refine pos_of_mul_pos (diagonal_pos n P) ?_
      have now := equation P le
      rw [sum_range_succ] at now
      cases P with
      | zero => simp only [List.range_zero, sum_nil] at now; grind
      | succ i =>
        have before := equation i (by omega)
        have := sum_slack (l := List.range (i + 1)) (g := fun P => w P * (step P (i + 1) + ((n + 1 : Nat) : K)⁻¹))
          (h := fun P => w P * (step P i + ((n + 1 : Nat) : K)⁻¹))
          (fun P mem => mul_le_mul_left (Std.le_of_lt (ih P (List.mem_range.1 mem) (by grind)))
            (by have := step_anti (K := K) (P := P) (by grind) (Nat.le_succ i); grind)) (List.self_mem_range_succ)
        have := mul_pos (ih i (by omega) (by omega)) (b := step i i - step i (i + 1))
          (by have := step_lt (K := K) (Nat.le_refl i) (by omega); grind)
        clear equation ih flat; grind
  intro P le
  by_cases P ≤ n
  · exact early P ‹_›
  obtain rfl : P = n + 1 := by omega
  have last := equation n (Nat.le_refl n)
  have := single_le_sum (l := List.range (n + 1)) (g := fun P => w P * step P n)
    (fun P mem => mul_nonneg (Std.le_of_lt (early P (by grind))) (step_nonneg P n)) List.self_mem_range_succ
  have := mul_pos (early n (Nat.le_refl n)) (step_pos n)
  simp only [Semiring.left_distrib, sum_add, sum_mul_right] at last
  rw [sum_range_succ] at total
  clear equation early flat
  generalize ((n + 1 : Nat) : K)⁻¹ = s at small last
  rw [show sumOver (List.range (n + 1)) w = 1 - w (n + 1) by grind] at last
  exact pos_of_mul_pos small (by grind)

/-! ## Distributions with given regrets -/

theorem vertex_sum {w : Nat → K} {ρ : Nat → K} (slopes : ∀ i ≤ n, slope (n + 1) w i = ρ (i + 1) - ρ i) {j : Nat}
    (le : j ≤ n + 1) : ∑ P ∈ List.range (n + 2), w P * loss K (n + 1) (vertex j) P
      = ∑ P ∈ List.range (n + 2), w P * tangent K (n + 1) (vertex 0) P - ρ 0 + ρ j := by
  have telescope (j : Nat) : ∑ i ∈ List.range j, (ρ (i + 1) - ρ i) = ρ j - ρ 0 := by
    induction j <;> simp [sum_range_succ, *] <;> grind
  rw [sum_congr fun P mem => congrArg (w P * ·) (loss_vertex (by grind) j), tangent_sum,
    sum_congr (l := List.range (n + 1)) (h := fun i => if i < j then ρ (i + 1) - ρ i else 0) fun i mem => by
      rw [slopes i (by grind), vertex]; split <;> simp [sign] <;> grind,
    sum_range_below _ le, telescope]
  grind

theorem exists_regrets (n : Nat) (ρ : Nat → K) : ∃ (p : Distribution K (Label (n + 1))) (level t : K), 0 < t ∧
    (∀ j ≤ n + 1, p.expect (abstainLoss jaccard fun i => vertex j i.val) = level + t * ρ j) ∧
      ∀ r, ¬Listed n r → level < p.expect (abstainLoss jaccard r) := by
  obtain ⟨w, one, flat⟩ := exists_weights (K := K) n (fun _ => 0) 1
  obtain ⟨d, zero, slopes⟩ := exists_weights n (fun i => ρ (i + 1) - ρ i) 0
  have pos := flat_weights_pos one flat
  let risk (w : Nat → K) (r : Report (n + 1)) := ∑ P ∈ List.range (n + 2), w P * abstainLoss jaccard r (label (n + 1) P)
  let base (w : Nat → K) := ∑ P ∈ List.range (n + 2), w P * tangent K (n + 1) (vertex 0) P
  have worse (r) (absent : ¬Listed n r) : 0 < risk w r - base w := by
    obtain ⟨v, rfl⟩ : ∃ v : Nat → Option Bool, r = fun i => v i.val :=
      ⟨fun i => if h : i < n + 1 then r ⟨i, h⟩ else none, by simp⟩
    obtain ⟨P, le, more⟩ : ∃ P ≤ n + 1, 0 < loss K (n + 1) v P - tangent K (n + 1) v P :=
      Classical.byContradiction fun none => absent (listed_of_tight (K := K) fun P le =>
        Classical.byContradiction fun more => none ⟨P, le, by grind⟩)
    have slack := sum_slack (l := List.range (n + 2)) (fun P mem =>
      mul_le_mul_left (Std.le_of_lt (pos P (by grind))) (tangent_le (k := n + 1) (P := P) (v := v) (by grind)))
      (List.mem_range.2 (Nat.lt_succ_of_le le))
    rw [tangent_sum, sum_congr (l := List.range (n + 1)) (h := fun _ => 0) fun i mem => by
      rw [flat i (by grind), Semiring.mul_zero], sum_zero] at slack
    have := mul_pos (pos P le) more
    simp only [risk, base, loss] at slack this ⊢; grind
  obtain ⟨t, t0, _, nonneg, still⟩ :=
    ((Small.all (l := List.range (n + 2)) fun P mem => small_pos (pos P (by grind)) (d P)).and
    (Small.all (l := tuples [some true, none, some false] (n + 1))
      (P := fun r t => ¬Listed n r → 0 < risk w r - base w + t * (risk d r - (base d - ρ 0))) fun r _ => by
      by_cases listed : Listed n r
      · exact .always fun _ _ h => absurd listed h
      · exact (small_pos (worse r listed) _).mono fun _ _ h _ => h)).exists
  let p : Distribution K (Label (n + 1)) := ⟨(List.range (n + 2)).map fun P => (w P + t * d P, label (n + 1) P),
    List.forall_mem_map.2 fun P mem => Std.le_of_lt (nonneg P mem), by
      simp only [sum_map, sum_add, sum_mul_left, one, zero]; grind⟩
  have expect (r) : p.expect (abstainLoss jaccard r) = risk w r + t * risk d r := by
    simp only [p, Distribution.expect, sum_map, risk, ← sum_mul_left, ← sum_add]; exact sum_congr (by grind)
  refine ⟨p, base w + t * (base d - ρ 0), t, t0, fun j le => ?_, fun r absent => ?_⟩
  · have a : risk w (fun i => vertex j i.val) = base w - 0 + 0 :=
      vertex_sum (ρ := fun _ => 0) (fun i le => by rw [flat i le]; grind) le
    have b : risk d (fun i => vertex j i.val) = base d - ρ 0 + ρ j := vertex_sum slopes le
    rw [expect, a, b]; grind
  · have := still r (mem_reports r) absent
    rw [expect]; grind

theorem flipped_risk (p : Distribution K (Label (n + 1))) : p.expect (abstainLoss jaccard fun i => flipped n i.val)
    = 2 * p.expect (abstainLoss jaccard fun i => vertex n i.val)
        - p.expect (abstainLoss jaccard fun i => vertex (n + 1) i.val) := by
  have single := congrArg p.expect (funext fun y => abstainLoss_single (K := K) jaccard (fun _ => true) y (Fin.last n))
  rw [p.expect_mul, p.expect_add] at single
  rw [show (fun i : Fin (n + 1) => vertex n i.val) = fun i => if i = Fin.last n then none else some true by
      funext i; grind [vertex],
    show (fun i : Fin (n + 1) => vertex (n + 1) i.val) = Label.report fun _ => true by
      funext i; simp [vertex, Label.report],
    show (fun i : Fin (n + 1) => flipped n i.val) = fun i => some (if i = Fin.last n then !true else true) by
      funext i; grind [flipped], single]
  grind

theorem le_of_bound {ψ : Score K (n + 1) → Report (n + 1)} {c : K}
    (bound : RegretBound (hinge jaccard) (abstainLoss jaccard) ψ c) : ((n + 1 : Nat) : K) + 1 / 2 ≤ c := by
  have large : 0 < ((n + 1 : Nat) : K) + 1 / 2 := by have := cast_nonneg (K := K) (n + 1); grind
  obtain ⟨s, s0, inverse⟩ : ∃ s : K, 0 < s ∧ (((n + 1 : Nat) : K) + 1 / 2) * s = 1 := ⟨_, inv_pos large, mul_inv large⟩
  let share (j : Nat) : K := if j ≤ n then s else s / 2
  have shares (g : Nat → K) :
      ∑ j ∈ List.range (n + 2), share j * g j = s * (sumOver (List.range (n + 1)) g + g (n + 1) / 2) := by
    rw [sum_range_succ, sum_congr (h := fun j => s * g j) fun j mem => by
      simp only [share, if_pos (show j ≤ n by grind)],
      sum_mul_left]
    simp [share]; grind
  have one : sumOver (List.range (n + 2)) share = 1 := by
    have := shares fun _ => 1
    simp only [Semiring.mul_one, sum_const, List.length_range] at this
    exact this.trans (by grind)
  let u : Score K (n + 1) := fun i => ∑ j ∈ List.range (n + 2),
    share j * Report.score (fun i : Fin (n + 1) => vertex j i.val) i
  -- The link's report has at most `c` times the regret of `u`, whatever regrets `ρ` the vertices are given.
  have blamed (ρ : Nat → K) (nonneg : ∀ j, 0 ≤ ρ j) (last : ρ (n + 1) = 0 ∨ ρ (n + 1) = 2 * ρ n) :
      ∃ t regret : K, 0 < t ∧ regret ≤ c * (t * (s * (sumOver (List.range (n + 1)) ρ + ρ (n + 1) / 2))) ∧
        (¬Listed n (ψ u) → 0 < regret) ∧ (∀ j ≤ n + 1, (ψ u = fun i => vertex j i.val) → regret = t * ρ j) ∧
          ((ψ u = fun i => flipped n i.val) → regret = t * (2 * ρ n - ρ (n + 1))) := by
    obtain ⟨p, level, t, t0, vertices, others⟩ := exists_regrets n ρ
    have flip := flipped_risk p
    rw [vertices n (by omega), vertices (n + 1) (by omega)] at flip
    have above (r) : level ≤ p.expect (abstainLoss jaccard r) := by
      have some (j) := mul_nonneg (Std.le_of_lt t0) (nonneg j)
      by_cases listed : Listed n r
      · rcases listed with ⟨j, le, rfl⟩ | rfl
        · have := some j; rw [vertices j le]; grind
        · have := some n; rw [flip]; rcases last with e | e <;> rw [e] <;> grind
      · exact Std.le_of_lt (others r listed)
    obtain ⟨best, reached⟩ : ∃ r, p.expect (abstainLoss jaccard r) = level :=
      last.elim (fun e => ⟨_, (vertices _ (Nat.le_refl _)).trans (by rw [e]; grind)⟩) fun e =>
        ⟨_, flip.trans (by rw [e]; grind)⟩
    obtain ⟨_, _, ⟨w, optimal, rfl⟩, ⟨r, optimal', rfl⟩, le⟩ := bound p u
    rw [Std.le_antisymm (reached ▸ optimal' best) (above r),
      Std.le_antisymm (b := level) (by simpa only [hinge_report polymatroid_jaccard, reached] using optimal best.score)
        ((exists_order (clip w)).elim fun _ sorts => le_hinge_risk polymatroid_jaccard sorts fun _ => above _),
      funext (hinge_average polymatroid_jaccard (fun j _ => by simp only [share]; split <;> grind) one fun a _ b _ => by
        by_cases a ≤ b <;> first | (left; grind [vertex]) | (right; grind [vertex])),
      p.expect_sum, sum_congr (h := fun j => share j * level + t * (share j * ρ j)) fun j mem => by
        rw [vertices j (by grind)]; grind,
      sum_add, sum_mul_right, one, sum_mul_left, shares] at le
    refine ⟨t, p.expect (abstainLoss jaccard (ψ u)) - level, t0, by grind, fun h => by have := others _ h; grind,
      fun j le eq => by rw [eq, vertices j le]; grind, fun eq => by rw [eq, flip]; grind⟩
  have conclude {t : K} (t0 : 0 < t) (h : t ≤ c * (t * s)) : ((n + 1 : Nat) : K) + 1 / 2 ≤ c :=
    le_of_mul_le_mul (mul_pos t0 s0) (by
      rw [show t * s * (((n + 1 : Nat) : K) + 1 / 2) = t by grind]; grind)
  have single (j : Nat) (le : j ≤ n) := blamed (fun i => if i = j then 1 else 0) (by grind) (.inl (if_neg (by omega)))
  simp only [sum_single] at single
  by_cases listed : Listed n (ψ u)
  case neg =>
    obtain ⟨t, regret, _, le, pos, _⟩ := blamed (fun _ => 0) (by grind) (.inl rfl)
    have := pos listed
    rw [sum_zero] at le; clear blamed single shares; grind
  rcases listed with ⟨j, hj, eq⟩ | eq
  · by_cases early : j ≤ n
    · obtain ⟨t, _, t0, le, _, same, _⟩ := single j early
      simp only [same j hj eq, if_true, if_pos (Nat.lt_succ_of_le early), if_neg (show ¬n + 1 = j by omega)] at le
      exact conclude t0 (by clear blamed single shares same; grind)
    · obtain rfl : j = n + 1 := by omega
      obtain ⟨t, _, t0, le, _, same, _⟩ :=
        blamed (fun i => (if i = n then 1 else 0) + if i = n + 1 then 2 else 0) (by grind)
        (.inr (by simp; grind))
      simp [same _ hj eq, sum_add, sum_single] at le
      exact conclude t0 (by clear blamed single shares same; grind)
  · obtain ⟨t, _, t0, le, _, _, same⟩ := single n (Nat.le_refl n)
    simp [same eq] at le
    exact conclude t0 (by clear blamed single shares same; grind)

end Lovasz.JaccardBest
