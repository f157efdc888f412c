from typing import IO, Any

from django import forms
from django.utils.translation import gettext as _

from divozviri_site.backups import automatic


class RestoreForm(forms.Form):
    """Either an uploaded backup, or one of the automatic ones by its name."""

    file = forms.FileField(required=False, allow_empty_file=True)
    automatic = forms.CharField(required=False)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        kept = {backup.path.name: backup.path for backup in automatic.backups()}
        chosen["path"] = kept.get(chosen.get("automatic", ""))
        if not chosen.get("file") and not chosen["path"]:
            raise forms.ValidationError(_("Choose the backup to restore."))
        if chosen.get("file") and chosen["path"]:
            raise forms.ValidationError(_("Choose a file or an automatic backup, not both."))
        return chosen

    def open_backup(self) -> IO[bytes]:
        file: IO[bytes] = self.cleaned_data["file"] or self.cleaned_data["path"].open("rb")
        return file
