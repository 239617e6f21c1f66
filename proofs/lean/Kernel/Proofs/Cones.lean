import Kernel.Proofs.Forms
/-!
Cutting a cone loses no vector on the right side of the cut. A vector is in a cone if every form's value there is one
and the same non-negative combination of its values at the generators. On the right side, the generators above the
cut outweigh those below. So each one below can be paired off with a share of each one above, which gives the crossings.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d : Nat} {G G' : List Vec} {x : List K} {h : Vec}

def Spanned (G : List Vec) (value : Vec → K) : Prop := ∃ weights : List (K × Vec),
  (∀ w ∈ weights, 0 ≤ w.1 ∧ (w.1 = 0 ∨ w.2 ∈ G)) ∧ ∀ h, value h = ∑ w ∈ weights, w.1 * lift (dot h w.2)

def InCone (G : List Vec) (x : List K) : Prop := Spanned G fun h => eval h x

theorem weighted_le {weights : List (K × Vec)} (hw : ∀ w ∈ weights, 0 ≤ w.1 ∧ (w.1 = 0 ∨ w.2 ∈ G)) {a b : Vec → K}
    (H : ∀ g ∈ G, a g ≤ b g) : ∀ w ∈ weights, w.1 * a w.2 ≤ w.1 * b w.2 := fun w mem => by
  rcases hw w mem with ⟨nonneg, zero | inside⟩
  · rw [zero]; grind
  · exact mul_le_mul_left nonneg (H _ inside)

theorem InCone.le (hx : InCone G x) {h' : Vec} (H : dominates G h h') : eval h' x ≤ eval h x := by
  obtain ⟨weights, hw, eq⟩ := hx
  simp only [dominates, List.all_eq_true, decide_eq_true_eq] at H
  simp only [eq]
  exact sum_le (weighted_le hw (a := fun g => lift (dot h' g)) (b := fun g => lift (dot h g))
    fun g hg => lift_le (H g hg))

namespace Spanned
variable {α : Type} {a b : Vec → K}

theorem congr (ha : Spanned G a) (eq : ∀ h, b h = a h) : Spanned G b := funext eq ▸ ha
theorem zero : Spanned G fun _ => (0 : K) := ⟨[], by simp, by simp⟩

theorem generator {g : Vec} (mem : g ∈ G) : Spanned G fun h => (lift (dot h g) : K) :=
  ⟨[(1, g)], by simp [mem]; grind, by simp; grind⟩

theorem add : Spanned G a → Spanned G b → Spanned G fun h => a h + b h
  | ⟨l, hl, ea⟩, ⟨l', hl', eb⟩ => ⟨l ++ l', List.forall_mem_append.2 ⟨hl, hl'⟩, by simp [sum_append, ea, eb]⟩

theorem scale {t : K} (nonneg : 0 ≤ t) (ha : t ≠ 0 → Spanned G a) : Spanned G fun h => t * a h := by
  by_cases none : t = 0
  · exact zero.congr (by simp [none, Lean.Grind.Semiring.zero_mul])
  obtain ⟨l, hl, eq⟩ := ha none
  refine ⟨l.map fun w => (t * w.1, w.2), List.forall_mem_map.2 fun w mem => ⟨mul_nonneg nonneg (hl w mem).1,
    (hl w mem).2.imp_left fun e => by simp [e, Lean.Grind.Semiring.mul_zero]⟩, fun h => ?_⟩
  simp only [eq, sum_map, Lean.Grind.Semiring.mul_assoc, sum_mul_left]

theorem sum {l : List α} {term : α → Vec → K} (H : ∀ i ∈ l, Spanned G (term i)) :
    Spanned G fun h => ∑ i ∈ l, term i h := by
  induction l with
  | nil => exact zero
  | cons i l ih => exact (H i (by simp)).add (ih fun j mem => H j (by simp [mem]))

theorem trans (ha : Spanned G a) (H : ∀ g ∈ G, Spanned G' fun h => (lift (dot h g) : K)) : Spanned G' a :=
  let ⟨_, hl, eq⟩ := ha
  (sum fun w mem => scale (hl w mem).1 fun ne => H w.2 ((hl w mem).2.resolve_left ne)).congr eq

theorem mono (ha : Spanned G a) (H : ∀ g ∈ G, g ∈ G') : Spanned G' a := ha.trans fun g mem => generator (H g mem)
end Spanned

theorem redundant_sound {g : Vec} (ok : redundant G g) : Spanned G fun h => (lift (dot h g) : K) := by
  simp only [redundant, Option.any_eq_true, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at ok
  obtain ⟨weights, _, nonneg, same⟩ := ok
  refine (Spanned.sum (l := weights.zip G) fun w mem => .scale (lift_nonneg (nonneg w.1 (List.of_mem_zip mem).1))
    fun _ => .generator (g := w.2) (List.of_mem_zip mem).2).congr fun h => ?_
  have difference := dot_zeros h same
  have linear (l : List (Rat × Vec)) :
      dot h (addAll (l.map fun w => scale w.1 w.2)) = total l fun w => w.1 * dot h w.2 := by
    induction l <;> simp_all [addAll, total, dot_add, dot_scale]
  rw [sub, dot_add, dot_scale, linear] at difference
  simp only [← lift_mul, ← lift_total]
  exact congrArg lift (by grind)

theorem InCone.prune {kept rest : List Vec} (hx : InCone (kept ++ rest) x) : InCone (prune kept rest) x := by
  fun_induction Kernel.prune kept rest with
  | case1 => simpa using hx
  | case2 kept g rest ok ih =>
    refine ih (Spanned.trans hx fun g' mem => ?_)
    by_cases same : g' = g
    · exact same ▸ redundant_sound ok
    · exact .generator (by grind)
  | case3 kept g rest _ ih => exact ih (Spanned.mono hx (by grind))

theorem spanned_of_normalize {g : Vec} (mem : normalize g ∈ G) : Spanned G fun h => (lift (dot h g) : K) := by
  obtain ⟨q, pos, eq⟩ : ∃ q, 0 < q ∧ ∀ h, dot h (normalize g) = q * dot h g := by
    unfold normalize
    repeat' split
    · exact ⟨_, ‹_›, fun h => dot_scale h g _⟩
    all_goals exact ⟨1, by decide, by simp⟩
  refine (Spanned.scale (Std.le_of_lt (inv_pos (lift_pos pos))) fun _ => .generator mem).congr fun h => ?_
  have := mul_inv (lift_pos (K := K) pos)
  rw [eq, lift_mul]; grind

theorem InCone.crossings (hx : InCone G x) (side : 0 ≤ eval h x) :
    InCone (crossings G h ++ G.filter (0 ≤ dot h ·)) x := by
  obtain ⟨weights, hw, eq⟩ := hx
  let part (keep : Rat → Bool) := weights.filter fun w => keep (dot h w.2)
  let value (keep : Rat → Bool) (h' : Vec) : K := ∑ w ∈ part keep, w.1 * lift (dot h' w.2)
  have member (keep) {w} (mem : w ∈ part keep) : 0 ≤ w.1 ∧ (w.1 ≠ 0 → w.2 ∈ G) ∧ keep (dot h w.2) :=
    have ⟨inside, kept⟩ := List.mem_filter.1 mem
    ⟨(hw w inside).1, (hw w inside).2.resolve_left, kept⟩
  have parts (h') : eval h' x = value (0 < ·) h' + value (· = 0) h' + value (· < 0) h' := by
    simp only [eq, value, part, sum_filter_eq, ← sum_add]
    exact sum_congr fun w _ => by simp only [decide_eq_true_eq]; (repeat' split) <;> grind only
  let G' := Kernel.crossings G h ++ G.filter (0 ≤ dot h ·)
  have kept (keep : Rat → Bool) (H : ∀ q, keep q → 0 ≤ q) : Spanned G' (value keep) :=
    .sum fun w mem => .scale (member keep mem).1 fun ne => .generator <| List.mem_append_right _ <|
      List.mem_filter.2 ⟨(member keep mem).2.1 ne, decide_eq_true (H _ (member keep mem).2.2)⟩
  have above := kept (0 < ·) (by grind)
  have on := kept (· = 0) (by grind)
  have level : value (· = 0) h = 0 := (sum_congr fun w mem => by
    rw [of_decide_eq_true (member (· = 0) mem).2.2, lift_zero, Lean.Grind.Semiring.mul_zero]).trans (sum_zero _)
  have depth {w} (mem : w ∈ part (· < 0)) : (0 : K) < -lift (dot h w.2) :=
    lift_neg (K := K) _ ▸ lift_pos (by have := of_decide_eq_true (member (· < 0) mem).2.2; grind)
  have outweighs : -value (· < 0) h ≤ value (0 < ·) h := by rw [parts, level] at side; grind
  by_cases pos : 0 < value (0 < ·) h
  · have paired : Spanned G' fun h' => -value (· < 0) h * value (0 < ·) h' + value (0 < ·) h * value (· < 0) h' := by
      let crossing (a b : Vec) := add (scale (-dot h b) a) (scale (dot h a) b)
      have each : Spanned G' fun h' =>
          ∑ a ∈ part (0 < ·), a.1 * ∑ b ∈ part (· < 0), b.1 * lift (dot h' (crossing a.2 b.2)) := by
        refine .sum fun a ha => ?_
        obtain ⟨a0, aG, up⟩ := member (0 < ·) ha
        refine .scale a0 fun na => .sum fun b hb => ?_
        obtain ⟨b0, bG, down⟩ := member (· < 0) hb
        refine .scale b0 fun nb => spanned_of_normalize (List.mem_append_left _ ?_)
        simp only [Kernel.crossings, List.mem_flatMap, List.mem_map, List.mem_filter]
        exact ⟨a.2, ⟨aG na, up⟩, b.2, ⟨bG nb, down⟩, rfl⟩
      refine each.congr fun h' => ?_
      have inner (a : Vec) : ∑ b ∈ part (· < 0), b.1 * lift (dot h' (crossing a b.2))
          = lift (dot h a) * value (· < 0) h' - lift (dot h' a) * value (· < 0) h := by
        simp only [value, crossing, ← sum_mul_left, ← sum_sub, dot_add, dot_scale, lift_add, lift_mul, lift_neg]
        exact sum_congr fun b _ => by grind only
      simp only [inner]
      generalize value (· < 0) = below
      simp only [value, ← sum_mul_left, ← sum_mul_right, ← sum_add]
      exact sum_congr fun a _ => by grind only
    have whole := Spanned.scale (Std.le_of_lt (inv_pos pos)) fun _ =>
      paired.add (.scale (t := value (0 < ·) h + value (· < 0) h) (by grind only) fun _ => above)
    refine (whole.add on).congr fun h' => ?_
    have := mul_inv pos
    rw [parts]; grind only
  · have unused : Spanned G' (value (· < 0)) :=
      .sum fun w mem => .scale (member (· < 0) mem).1 fun ne => False.elim <| by
      have slack := sum_slack (l := part (· < 0)) (g := fun w => w.1 * lift (dot h w.2)) (h := fun _ => 0)
        (fun w mem => by have := mul_nonneg (member (· < 0) mem).1 (Std.le_of_lt (depth mem)); grind only) mem
      have := mul_pos (a := w.1) (by have := (member (· < 0) mem).1; grind only) (depth mem)
      rw [sum_zero] at slack
      change value (· < 0) h + _ ≤ _ at slack
      grind only
    exact ((above.add on).add unused).congr parts

theorem InCone.cut (hx : InCone G x) (side : 0 ≤ eval h x) : InCone (cut G h) x := by
  simp only [Kernel.cut]
  split
  · exact hx.crossings side
  · exact InCone.prune (kept := []) (hx.crossings side)

theorem InCone.cutAlong (hx : InCone G x) (side : 0 ≤ eval h x) (walls : List Vec) : InCone (cutAlong walls G h) x := by
  simp only [Kernel.cutAlong]
  split
  next all =>
    simp only [List.all_eq_true, Bool.or_eq_true, List.contains_iff_mem] at all
    refine Spanned.trans (hx.crossings side) (List.forall_mem_append.2 ⟨fun g mem => ?_, fun _ mem => ?_⟩)
    · refine (all g mem).elim .generator fun ok => (redundant_sound ok).mono (List.forall_mem_map.2 fun _ mem => ?_)
      obtain ⟨_, guessed, rfl⟩ := List.mem_map.1 (List.mem_filter.1 mem).1
      exact guessed
    · exact .generator (List.mem_append_left _ mem)
  next => exact hx.cut side

theorem eval_eq_sum (h : Vec) (x : List K) :
    eval h x = ∑ i ∈ List.range x.length, x.getD i 0 * lift (dot h (unit i)) := by
  induction x generalizing h with
  | nil => simp
  | cons b x ih =>
    cases h with
    | nil => simp [lift_zero, Lean.Grind.Semiring.mul_zero, sum_zero]
    | cons a h =>
      simp [eval, ih, List.range_succ_eq_map, sum_map, unit, List.replicate_succ, dot_cons, Rat.zero_add, Rat.add_zero]
      grind

theorem inCone_wholeSpace (u : Score K d) : InCone (wholeSpace d) (homogeneous u) := by
  let x := homogeneous u
  refine ⟨(List.range x.length).map fun i =>
    if 0 ≤ x.getD i 0 then (x.getD i 0, unit i) else (-x.getD i 0, scale (-1) (unit i)), ?_, fun h => ?_⟩
  · simp only [List.forall_mem_map, List.mem_range]
    intro i lt
    cases i with
    | zero =>
      have : (0 : K) ≤ 1 := by grind
      simp [x, homogeneous, this, wholeSpace, unit]
    | succ i =>
      have : i < d := by simpa [x, homogeneous] using lt
      split <;> exact ⟨by grind, .inr (List.mem_cons_of_mem _ (List.mem_flatMap.2 ⟨i, by simpa, by simp⟩))⟩
  · simp only [eval_eq_sum, sum_map]
    refine sum_congr fun i _ => ?_
    split
    · rfl
    · simp only [dot_scale, lift_mul, lift_neg, lift_one, x]; grind

end Lovasz.Kernel
