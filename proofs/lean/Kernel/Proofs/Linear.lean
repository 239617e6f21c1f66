import Kernel.Proofs.Cones
import Lovasz.Proofs.Extension
/-!
`Expr.formOn` is right. One form that is at least another at every generator is so on the whole cone. That settles
which terms of a `top` are the largest, and which order sorts the margins of a hinge.
-/
namespace Lovasz.Kernel
variable {K : Type} [OrderedField K] {d : Nat} {G : List Vec} {u : Score K d} {h : Vec}

theorem sumOfLargest_eq {count : Nat} {xs ys : List K} (perm : ys.Perm xs)
    (largest : ∀ a ∈ ys.take count, ∀ b ∈ ys.drop count, b ≤ a) : sumOfLargest count xs = ∑ a ∈ ys.take count, a := by
  let sort (l : List K) := l.mergeSort fun a b => b ≤ a
  have p (l) : (sort l).Perm l := List.mergeSort_perm _ _
  have sorted : sort xs = sort (ys.take count) ++ sort (ys.drop count) :=
    mergeSort_eq ((((p _).append (p _)).trans (by simp)).trans perm)
      (List.pairwise_append.2 ⟨pairwise_mergeSort (fun a => a) _, pairwise_mergeSort (fun a => a) _,
        fun a ha b hb => largest a ((p _).mem_iff.1 ha) b ((p _).mem_iff.1 hb)⟩)
  have front : (sort xs).take count = sort (ys.take count) := by
    rw [sorted, List.take_append, List.take_of_length_le (by rw [(p _).length_eq]; simp; omega)]
    simp [← List.length_eq_zero_iff, (p _).length_eq]; omega
  exact (congrArg (sumOver · fun a => a) front).trans (sum_perm (p _) _)

theorem topOn_sound {x : List K} (hx : InCone G x) {count : Nat} {hs : List Vec} (ok : topOn G count hs = some h) :
    sumOfLargest count (hs.map (eval · x)) = eval h x := by
  simp only [topOn, Option.ite_none_right_eq_some, Option.some.injEq, List.all_eq_true] at ok
  rw [sumOfLargest_eq (ys := (sortOn G id hs).map (eval · x)) ((List.mergeSort_perm _ _).map _), ← ok.2, eval_addAll,
    ← List.map_take, sum_map]
  simp only [← List.map_take, ← List.map_drop, List.forall_mem_map]
  exact fun a ha b hb => hx.le (ok.1 a ha b hb)

theorem marginOn_sound (hx : InCone G (homogeneous u)) {y : Label d} {i : Fin d} (ok : marginOn G y i = some h) :
    positivePart (1 - u i * sign (y i)) = eval h (homogeneous u) := by
  have margin : 1 - u i * sign (y i)
      = eval (add [1] (scale (if y i then -1 else 1) (unit (i + 1)))) (homogeneous u) := by
    cases y i <;> simp [eval_add, eval_const, eval_scale, eval_score, lift_neg, lift_one, sign] <;> grind
  rw [marginOn] at ok
  rw [margin, positivePart]
  generalize add [1] _ = form at ok
  have := hx.le (h := form) (h' := [])
  have := hx.le (h := []) (h' := form)
  have := eval_nil_left (homogeneous u)
  grind

theorem eval_greedyForm (f : Subset d → Rat) (forms : Fin d → Vec) (x : List K) (S : Subset d) (π : List (Fin d)) :
    eval (greedyForm f forms S π) x = greedySum (fun S => lift (f S)) (fun i => eval (forms i) x) S π := by
  induction π generalizing S <;> simp [greedyForm, greedySum, eval_add, eval_scale, lift_sub, *]
  grind

theorem hingeOn_sound (hx : InCone G (homogeneous u)) {f : Family Rat d} {y : Label d}
    (ok : hingeOn G (f y) y = some h) :
    hinge (fun y S => lift (f y S)) u y = eval h (homogeneous u) := by
  simp only [hingeOn, Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Option.some.injEq] at ok
  obtain ⟨margins, all, sorted, rfl⟩ := ok
  have eq (i) := marginOn_sound hx (allSome_finRange all i)
  rw [eval_greedyForm, hinge, funext eq]
  exact extension_of_sorted (fun i => eq i ▸ positivePart_nonneg _) (List.mergeSort_perm _ _) (sorted.imp hx.le)

theorem clipOn_sound (hx : InCone G (homogeneous u)) {i : Fin d} (ok : clipOn G i = some h) :
    clip u i = eval h (homogeneous u) := by
  have le (h h') := hx.le (h := h) (h' := h')
  have := le (unit (i + 1)) [1]; have := le [-1] (unit (i + 1))
  have := le [1] (unit (i + 1)); have := le (unit (i + 1)) [-1]
  have := eval_score i u; have := eval_const 1 u; have := eval_const (-1) u
  have := lift_one (K := K); have := lift_neg (K := K) 1
  clear le
  simp only [clipOn] at ok
  simp only [clip]; grind

theorem absOn_sound {x : List K} (hx : InCone G x) {form : Vec} (ok : absOn G form = some h) :
    absolute (eval form x) = eval h x := by
  have := hx.le (h := form) (h' := []); have := hx.le (h := []) (h' := form)
  have := eval_nil_left x; have := eval_scale (-1) form x
  rw [lift_neg, lift_one] at this
  simp only [absOn] at ok
  simp only [absolute]; grind

theorem magnitudeOn_sound (hx : InCone G (homogeneous u)) {j : Nat} (ok : magnitudeOn d G j = some h) :
    magnitude u j = eval h (homogeneous u) := by
  cases j with
  | zero => cases ok; simp [magnitude, eval_const, lift_one]
  | succ j =>
    simp only [magnitudeOn, Option.bind_eq_some_iff, Option.map_eq_some_iff] at ok
    obtain ⟨sizes, all, more, hmore, fewer, hfewer, rfl⟩ := ok
    rw [eval_sub, ← topOn_sound hx hmore, ← topOn_sound hx hfewer, magnitude,
      allSome_map all (v' := (eval · (homogeneous u))) fun i _ size ok => by
        obtain ⟨_, clipped, ok⟩ := Option.bind_eq_some_iff.1 ok
        rw [clipOn_sound hx clipped, absOn_sound hx ok]]
    simp only [sumOfLargest, List.getD_cons_succ]
    generalize List.mergeSort _ _ = sorted
    rw [List.take_add_one, sum_append]
    cases h : sorted[j]? <;> simp [h] <;> grind

def Known.Right (known : Known) (u : Score K d) : Prop :=
  (∀ (i : Fin d) h, known.clips.getD i none = some h → clip u i = eval h (homogeneous u))
    ∧ ∀ j h, known.magnitudes.getD j none = some h → magnitude u j = eval h (homogeneous u)

theorem Known.right_empty : Known.Right {} u := by simp [Right]
theorem Known.right_on (hx : InCone G (homogeneous u)) : (Known.on d G).Right u :=
  ⟨fun i _ ok => clipOn_sound hx (by simpa [on] using ok),
    fun j _ ok => magnitudeOn_sound hx (by by_cases lt : j < d + 2 <;> simp [on, lt] at ok; exact ok)⟩

theorem orElse_cases {α : Type} {a b : Option α} {x : α} (h : (a <|> b) = some x) : a = some x ∨ b = some x := by
  cases a <;> simp_all

theorem Expr.formOn_sound (hx : InCone G (homogeneous u)) {known : Known} (right : known.Right u) :
    ∀ (e : Expr d) {h : Vec}, e.formOn G known = some h → e.value u = eval h (homogeneous u)
  | .const q, _, ok => by simp only [formOn, Option.some.injEq] at ok; rw [← ok, value, eval_const]
  | .score i, _, ok => by simp only [formOn, Option.some.injEq] at ok; rw [← ok, value, eval_score]
  | .clipped i, _, ok => by rw [formOn] at ok; rw [value]; exact (orElse_cases ok).elim (right.1 _ _) (clipOn_sound hx)
  | .magnitude j, _, ok => by
    rw [formOn] at ok; rw [value]; exact (orElse_cases ok).elim (right.2 _ _) (magnitudeOn_sound hx)
  | .scale q e, _, ok => by
    rw [formOn] at ok
    split at ok
    · cases ok; simp [value, lift_zero, Lean.Grind.Semiring.zero_mul, *]
    · obtain ⟨h, inner, rfl⟩ := Option.map_eq_some_iff.1 ok
      rw [value, eval_scale, formOn_sound hx right e inner]
  | .sum terms, _, ok => by
    rw [formOn] at ok
    obtain ⟨hs, all, rfl⟩ := Option.map_eq_some_iff.1 ok
    rw [value, allSome_map all (v' := (eval · (homogeneous u))) fun e _ _ => formOn_sound hx right e, sum_map,
      eval_addAll]
  | .top count terms, _, ok => by
    rw [formOn] at ok
    obtain ⟨hs, all, ok⟩ := Option.bind_eq_some_iff.1 ok
    rw [value, allSome_map all (v' := (eval · (homogeneous u))) fun e _ _ => formOn_sound hx right e, topOn_sound hx ok]
  | .hinge f y, _, ok => by rw [formOn] at ok; rw [value, hingeOn_sound hx ok]
  | .named _ e, _, ok => by rw [formOn] at ok; rw [value, formOn_sound hx right e ok]

end Lovasz.Kernel
